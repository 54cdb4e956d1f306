name: Something is wrong
description: A command fails, or MAX answers in a way that max does not expect
body:
  - type: markdown
    attributes:
      value: |
        This page is public. Never paste a token, a phone number or other people's messages.
        Report a leak, or a way round a check, in private: see SECURITY.md.
  - type: textarea
    id: what
    attributes:
      label: What happened, and what did you expect?
      description: The command, with names and texts replaced, and its error.
    validations:
      required: true
  - type: dropdown
    id: demo
    attributes:
      label: Does it also happen with `max demo …`?
      options: ["Not tried", "Yes", "No, only against MAX"]
  - type: textarea
    id: report
    attributes:
      label: Report
      description: >-
        Attach the file that `max doctor report create` writes. It holds no text, names, phone numbers or tokens.
        If MAX's answer was the trouble, add the output of `max doctor --online`.
  - type: input
    id: version
    attributes:
      label: "`max --version`, your system, and whether max came from npm or as a binary"
    validations:
      required: true
