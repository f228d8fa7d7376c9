"""The service worker of a page in Chromium."""


def never_hurry(page):
    """It would answer from its cache whenever a busy machine's server took three seconds."""
    (worker,) = page.context.service_workers
    worker.evaluate("void (self.setTimeout = () => {})")
