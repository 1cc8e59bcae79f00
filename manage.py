#!/usr/bin/env python
from orchestrator.cli import main

if __name__ == "__main__":
    main()
