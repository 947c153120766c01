"""What every service process needs: settings, logs, probes and a clean stop."""
