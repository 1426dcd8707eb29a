"""Figures for print, each drawn from one result table."""
