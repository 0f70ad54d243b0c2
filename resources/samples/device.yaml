# Runs until Ctrl+C. It is the device of the manual's page "Test a device".
reprowire: 1
note: A simulated SOME/IP server with one defect
steps:
  - someip_server: {service: 0x1234}
  - answer: {method: 1, echo: true}
  - accept: 5
  - notify: {event: 0x8001, eventgroups: 5, payload: "07", cycle: 100ms}
  - fault:
      note: A request with a wrong interface version gets the wrong error
      match: someip.returncode == E_WRONG_INTERFACE_VERSION
      set: {someip.returncode: E_NOT_READY}
      count: all
  - wait: forever
