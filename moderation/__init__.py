"""Reports, hiding, suspending, the operator’s page, and a private server."""
