"""What is served under NetSuite's own URLs: Suitelets, RESTlets, and the way to a record's page."""
