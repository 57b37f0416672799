"""Assembles the static site and serves it."""

from evolarium.publish.assemble import build_site
from evolarium.publish.server import site_server

__all__ = ["build_site", "site_server"]
