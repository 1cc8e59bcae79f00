"""Hardened flows, live on a team server whose processes are killed, frozen and restarted."""
