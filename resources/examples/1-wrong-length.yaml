# Provokes message.malformed. To try it on an ECU, remove the server and run it with -i.
reprowire: 1
note: A wrong length
steps:
  - someip_server: {service: 0x1234}
  - answer: {method: 0x0001, echo: true}
  - someip_client: {service: 0x1234}
  - call: {note: A sound request has an answer, method: 0x0001, payload: 0000002a}
  - fault: {note: The next claims 10 bytes that it does not have, match: someip.methodid == 1, set: {someip.length: +10}}
  - call: {method: 0x0001, payload: 0000002a, returns: E_MALFORMED_MESSAGE}
