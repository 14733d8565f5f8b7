"""A spell-checker for arithmetic: documents in, findings out.

documents  files and folders to texts
layout     a text to its formulas, its prose, its comments and its embedded problems
formulas, prose   each of those to chains of sides
sides, bounds     a side to its values, exact or enclosed
links, verdicts   which sides are compared, and whether they agree
report, printing  the outcome, for Python and for people
"""

from exactcd.auditing.report import Finding, Report, audit_documents

__all__ = ["Finding", "Report", "audit_documents"]
