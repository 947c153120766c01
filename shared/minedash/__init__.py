"""What the Mine Dash services share: boards, rules, messages and start-up."""

__version__ = "1.1.0"
