"""The account itself: its settings, clock, roles, trace and outbox."""
