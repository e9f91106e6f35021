"""How people reach the engine: the tools, the MCP server and the command line."""
