"""The objects of N/ui/serverWidget, as data. The admin draws them, and an actor reads them as they are."""
