"""What the gateways share."""
