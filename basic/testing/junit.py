"""The results as JUnit XML, which CI services read."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from basic.base.paths import as_text
from basic.testing.suite import Verdicts

_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(verdicts: Verdicts) -> bytes:
    root = Element("testsuites")
    totals = {
        "tests": str(len(verdicts)),
        "failures": str(sum(bool(verdict.faults) for verdict in verdicts.values())),
        "errors": "0",
        "time": f"{sum(verdict.seconds for verdict in verdicts.values()):.3f}",
    }
    suite = SubElement(root, "testsuite", totals, name="pybasic")
    for case, verdict in verdicts.items():
        owner = as_text((case.stand_in or case.head).as_posix())
        test = SubElement(
            suite,
            "testcase",
            classname=owner,
            name=as_text(case.name),
            time=f"{verdict.seconds:.3f}",
        )
        if verdict.faults:
            message = verdict.faults[0].partition("\n")[0]
            SubElement(test, "failure", message=message).text = "\n".join(verdict.faults)
    indent(root)
    text = _NOT_IN_XML.sub("?", tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()
