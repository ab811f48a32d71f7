"""`build/test hardening` installs cffi, builds the programs and runs these."""


def pytest_configure(config):
    config.addinivalue_line("markers", "slow: runs under build/test --full")


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("passed", []):
        for name, value in report.user_properties:
            terminalreporter.line(f"{name}: {value}")
