"""The public protocol, defined once. The browser client's types are generated from it."""
