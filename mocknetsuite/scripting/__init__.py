"""Scripts, deployments and tasks; the step; and saves with their user events and workflows."""
