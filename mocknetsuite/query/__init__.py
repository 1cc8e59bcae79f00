"""N/search and SuiteQL. Both compile to one kind of tree over the same tables, which one back end runs."""
