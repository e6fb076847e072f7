//! Tests of the grammar of claims.
