from golfsite.settings import *  # noqa: F403

ASGI_APPLICATION = "benchmarks.load.baselines.application"
