"""The measurements. Each part returns its findings: plain data, and the verdicts drawn from it."""
