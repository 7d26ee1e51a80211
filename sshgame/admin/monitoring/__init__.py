"""Metrics for Prometheus, and health checks."""
