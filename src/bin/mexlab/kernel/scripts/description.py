"""What the kernel says of itself."""

from __future__ import annotations

import os

from wire import Content

LANGUAGE = {
    "codemirror_mode": "rust",
    "file_extension": ".rs",
    "mimetype": "text/rust",
    "name": "Rust",
    "pygments_lexer": "rust",
    "version": "",
}
HELP_PAGES = {"mexlab Manual": "manual/index.html", "mexlab API": "api/mexlab/index.html"}


def kernel_info() -> Content:
    pages = os.environ.get("MEXLAB_HELP")
    links = [{"text": text, "url": f"{pages}/{path}"} for text, path in HELP_PAGES.items() if pages]
    return {
        "status": "ok",
        "protocol_version": "5.3",
        "implementation": "mexlab",
        "implementation_version": os.environ["MEXLAB_VERSION"],
        "language_info": LANGUAGE,
        "banner": "Rust with mexlab, polars and plotters",
        "help_links": [*links, {"text": "Rust std docs", "url": "https://doc.rust-lang.org/stable/std/"}],
    }
