#!/usr/bin/env python3
from golfsite.cli import main

if __name__ == "__main__":
    main()
