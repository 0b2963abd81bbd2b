//! What `grundy-report` writes source from. It is not a stable interface.
