"""Finds a program's faults without running it: `errors` are sure to stop it, `warnings` may not."""

from basic.analysis.checker.callers import Callers
from basic.analysis.checker.errors import find_errors
from basic.analysis.checker.finding import Finding
from basic.analysis.checker.trial import try_statements
from basic.analysis.checker.warnings import find_warnings
from basic.analysis.whole import Analysis
from basic.base.codepages import CP437
from basic.language.program.store import Program
from basic.pc.machines import PC, Profile


def find_faults(
    program: Program, profile: Profile = PC, callers: Callers | None = None
) -> list[Finding]:
    return faults_in(Analysis(program), profile, callers or Callers(None, CP437))


def faults_in(analysis: Analysis, profile: Profile, callers: Callers) -> list[Finding]:
    tried = list(try_statements(analysis, profile))
    if any(finding.is_warning for finding in tried) and callers.merge_it:  # it has their DEFSTR
        tried = [finding for finding in tried if not finding.is_warning]
    findings = {*find_errors(analysis, profile), *tried, *find_warnings(analysis, callers)}
    findings.update(callers.broken_links(analysis.listing))
    return sorted(findings - {it.as_warning() for it in findings if not it.is_warning})
