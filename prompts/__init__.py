"""The skill's reference pages, also served as MCP prompts."""
