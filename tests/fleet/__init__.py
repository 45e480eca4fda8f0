"""A fleet under faults, in network namespaces. Start it with run.sh."""
