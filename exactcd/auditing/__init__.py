"""A spell-checker for arithmetic: documents in, findings out.

- `documents` turns files and folders into texts.
- `layout` parts a text into formulas, prose, comments and the problems that `embedded` verifies.
  `indented` finds indented code for it.
- `formulas` and `prose` cut those into `chains` of sides.
- `sides` reads one side, and `bounds` gives its value, exact or enclosed.
- `links` chooses the sides to compare, and `verdicts` compares them.
- `findings`, `report` and `printing` give the outcome to Python and to people.
"""

from exactcd.auditing.findings import Finding
from exactcd.auditing.report import Report, audit_documents

__all__ = ["Finding", "Report", "audit_documents"]
