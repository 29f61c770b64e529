"""The union of the flags that Debian, Ubuntu, Fedora and Arch build their packages with."""

import platform

BRANCH_PROTECTION = {
    "x86_64": ("-fcf-protection", "IBT, SHSTK"),
    "aarch64": ("-mbranch-protection=standard", "BTI, PAC"),
}
PROTECTION_FLAG, PROTECTION_NOTE = BRANCH_PROTECTION.get(platform.machine(), ("", ""))
HARDENING = (
    "-flto=auto -ffat-lto-objects -fexceptions -fstack-protector-strong -fstack-clash-protection "
    "-Wformat -Werror=format-security -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=3 "
    f"-Wp,-D_GLIBCXX_ASSERTIONS -O2 -fno-plt {PROTECTION_FLAG}"
)
