# Provokes sd.reboot.
reprowire: 1
note: A reboot
steps:
  - someip_server: {service: 0x1234}
  - notify: {event: 0x8001, payload: {count: "0001"}, cycle: 50ms}
  - someip_client: {service: 0x1234}
  - subscribe: {eventgroup: 1}
  - await: {state: received, count: 8}
  - reboot: {note: It forgets its subscribers and counts sessions from 1, peer: server}
  - expect: {note: The client notices and subscribes again, filter: someipsd.entry.subscribeeventgroup}
  - expect: {filter: someip.methodid == 0x8001, count: 3}
