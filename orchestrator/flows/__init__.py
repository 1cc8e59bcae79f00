"""A folder for each flow, all of one shape: scripts, customization, data, scenarios and checks."""
