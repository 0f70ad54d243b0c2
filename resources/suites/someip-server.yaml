reprowire: 1
note: >-
  Tests a SOME/IP server, with Reprowire as its client. Some tests send malformed messages. These are Reprowire's own
  tests of the public specifications, not a certification.

# A test that needs a setting which is unset is skipped. Give the settings with --set, as in --set service=0x1234.
variables:
  service: unset
  instance: any
  major: any
  sd: 224.244.224.245:30490
  # A method that answers with E_OK, and a payload in hex that it accepts. The tests call it about fifty times.
  method: unset
  payload: ""
  # A method that has no answer.
  fire_and_forget: unset
  # An eventgroup that is served over UDP, and an event of it that is cyclic or a field.
  eventgroup: unset
  event: unset
  # A method that accepts 2,000 bytes of any value through SOME/IP-TP.
  tp_method: unset
  # The client's UDP port. With 0, the system chooses a new one for each test.
  port: 0
  interface: lo
  # With an address such as 192.0.2.50/24, the client is a host of its own, and may have the other three settings.
  address: ""
  mac: ""
  vlan: ""
  priority: ""

  # How long to wait for an answer, to be sure of no answer, for an Offer, and for three events.
  timeout: 1s
  silence: 400ms
  offer_time: 5s
  event_time: 3500ms

  # The device must not have these ids.
  unknown_service: 0x7f7f
  unknown_instance: 0x7f7f
  unknown_major: 0xfe
  unknown_method: 0x7f7f
  unknown_eventgroup: 0x7f7f

  # Filters that several tests use.
  answer: someip.serviceid != 0xffff and someip.messagetype != NOTIFICATION and someip.messagetype.tp == 0
  unicast_offer: someipsd.entry.offerservice and not (ip.dst == 224.0.0.0/4 or ipv6.dst == ff00::/8)
  multicast: (ip.dst == 224.0.0.0/4 or ipv6.dst == ff00::/8)
  ack_or_nack: someipsd.entry.type == SubscribeAck
  ack: someipsd.entry.subscribeeventgroupack
  nack: someipsd.entry.subscribeeventgroupnack and not someipsd.entry.subscribeeventgroupack
  sd_header: >-
    someip.clientid == 0 and someip.sessionid != 0 and someip.protoversion == 1 and someip.interfaceversion == 1 and
    someip.messagetype == NOTIFICATION and someip.returncode == E_OK and someipsd.flags.unicast == 1 and
    udp.srcport == udp.dstport and not malformed

# In a message that goes through the client, the client fills in its own client id, session id and reboot flag. An
# endpoint option without an address becomes the client's own endpoint.
steps:
  # The set-up runs before each test.
  - someip_client:
      service: ${service}
      instance: ${instance}
      major: ${major}
      port: ${port}
      sd: ${sd}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - await:
      state: offered
      within: ${offer_time}
      keep: {offered_instance: instance, offered_major: major, offered_minor: minor, own_port: port}

  # ---- The header of SD messages ----

  - test:
      name: The first SD messages have a session id other than 0
      rule: SOME/IP-SD, header
      purpose: A session counter of SD starts at 1. This test comes first, so that it sees the first unicast message.
  - expect: {filter: someipsd and someip.sessionid == 0, absent: true, from: device, within: "${silence}"}

  - test:
      name: The answer to a Find has ${property}
      rule: SOME/IP-SD, header
      purpose: >-
        Receivers may ignore an SD message with another header. Only a unicast Offer counts, because a multicast
        Offer may be a cyclic one.
      with:
        - {property: client id 0, condition: someip.clientid == 0}
        - {property: a session id other than 0, condition: "someip.sessionid != 0"}
        - {property: protocol version 1, condition: someip.protoversion == 1}
        - {property: interface version 1, condition: someip.interfaceversion == 1}
        - {property: the type NOTIFICATION, condition: someip.messagetype == NOTIFICATION}
        - {property: return code E_OK, condition: someip.returncode == E_OK}
        - {property: the unicast flag, condition: someipsd.flags.unicast == 1}
        - {property: the SD port as its source, condition: udp.srcport == udp.dstport}
        - {property: right lengths, condition: not malformed}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: ${unicast_offer} and someipsd.entry.serviceid == ${service}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: ${unicast_offer} and someipsd.entry.serviceid == ${service}
      must: ${condition}
      from: device
      within: ${timeout}

  - test:
      name: A unicast SD message has the reboot flag
      rule: SOME/IP-SD, reboot detection
      purpose: The flag stays set until the session counter for this peer wraps, which takes 65,535 unicast messages.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someipsd and not ${multicast}
      must: someipsd.flags.reboot == 1
      from: device
      within: ${timeout}

  - test:
      name: The Offer is repeated before its TTL ends
      rule: SOME/IP-SD, timing
      purpose: >-
        Clients forget a service whose Offer has run out. The cyclic Offer must have the header of all SD
        messages.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: someipsd.entry.offerservice and someipsd.entry.serviceid == ${service}
      must: all someipsd.entry.ttl <= 10
      keep: {ttl: someipsd.entry.ttl}
      or_skip: the TTL of the Offer is more than 10 s
      from: device
      within: ${timeout}
  - expect:
      filter: someipsd.entry.offerservice and someipsd.entry.serviceid == ${service} and ${multicast}
      must: ${sd_header}
      from: device
      within: ${ttl}s
  - expect:
      filter: someipsd.entry.offerservice and someipsd.entry.serviceid == ${service} and ${multicast}
      must: ${sd_header}
      from: device
      within: ${ttl}s

  - test:
      name: The multicast session id counts up by 1
      rule: SOME/IP-SD, reboot detection
      purpose: A sender has one counter for multicast. Its unicast messages must not change that counter.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: someipsd.entry.offerservice and someipsd.entry.serviceid == ${service}
      must: all someipsd.entry.ttl <= 10
      keep: {ttl: someipsd.entry.ttl}
      or_skip: the TTL of the Offer is more than 10 s
      from: device
      within: ${timeout}
  - send:
      via: client
      times: 3
      every: 400ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "someipsd and ${multicast}", count: 3, increments: someip.sessionid, from: device, within: 25s}

  - test:
      name: The unicast session id counts up by 1
      rule: SOME/IP-SD, reboot detection
      purpose: A sender has one counter for each unicast peer. Its multicast messages must not change that counter.
  - send:
      via: client
      times: 3
      every: 600ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someipsd and not ${multicast}
      count: 3
      increments: someip.sessionid
      from: device
      within: ${timeout}

  # ---- Finds and Offers ----

  - test:
      name: A Find for the exact instance and version is answered by unicast
      rule: SOME/IP-SD, Find
      purpose: >-
        A Find is answered by a unicast Offer. It is sent six times, because the answer may go by multicast in
        the second half of the cycle of Offers.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: A Find for any instance is answered
      rule: SOME/IP-SD, Find
      purpose: The value with all bits set is a wildcard.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: any
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: A Find for any major version is answered
      rule: SOME/IP-SD, Find
      purpose: The value with all bits set is a wildcard.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: any
                minor_version: ${offered_minor}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: A Find for any minor version is answered
      rule: SOME/IP-SD, Find
      purpose: The value with all bits set is a wildcard.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: any
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: A Find for another ${what} is not answered
      rule: SOME/IP-SD, Find
      purpose: A server offers only what the Find asks for.
      with:
        - {what: service, sought_service: "${unknown_service}", sought_instance: any, sought_major: any, sought_minor: any}
        - {what: instance, sought_service: "${service}", sought_instance: "${unknown_instance}", sought_major: any, sought_minor: any}
        - {what: major version, sought_service: "${service}", sought_instance: any, sought_major: "${unknown_major}", sought_minor: any}
        - {what: minor version, sought_service: "${service}", sought_instance: any, sought_major: any, sought_minor: 0x7f7f7f7f}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${sought_service}
                instance_id: ${sought_instance}
                major_version: ${sought_major}
                minor_version: ${sought_minor}
  - expect: {filter: "${unicast_offer}", absent: true, from: device, within: "${silence}"}

  - test:
      name: The Offer has an endpoint that clients can use
      rule: SOME/IP-SD, Offer
      purpose: An Offer refers to one or two endpoint options, each with UDP or TCP and a port.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: someipsd.entry.offerservice and someipsd.entry.serviceid == ${service}
      must: all someipsd.entry.numopts != 0 and all someipsd.option.port > 0 and all someipsd.option.proto in {UDP, TCP}
      from: device
      within: ${offer_time}

  - test:
      name: An endpoint option of a Find is ignored
      rule: SOME/IP-SD, Find
      purpose: The answer still goes to the sender of the Find.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
          options:
            - IPv4 endpoint: {port: 9}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: The second entry of a message is handled
      rule: SOME/IP-SD, entries
      purpose: A receiver handles all entries, in their order.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${unknown_service}", instance_id: any, major_version: any, minor_version: any}
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: An entry of an unknown type is ignored
      rule: SOME/IP-SD, bad entries
      purpose: The entries after it are still handled.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - 0x3f: {service_id: "${service}"}
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: An unknown option that no entry uses is ignored
      rule: SOME/IP-SD, bad entries
      purpose: The entries of the message are still handled.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: any
                major_version: any
                minor_version: any
                uses_options: none
          options:
            - 0x77: {data: 01020304}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: Unknown SD flags are ignored
      rule: SOME/IP-SD, header
      purpose: Only the three highest flags have a meaning.
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                minor_version: ${offered_minor}
  - expect:
      filter: ${unicast_offer}
      or_skip: the device answers no Find by unicast, so an answer cannot be told from a cyclic Offer
      from: device
      within: ${timeout}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 200ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          flags: 0xdf
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "${unicast_offer} and someipsd.entry.serviceid == ${service}", from: device, within: "${timeout}"}

  - test:
      name: The device still answers after an SD message with ${fault}
      rule: SOME/IP-SD, bad entries
      purpose: A malformed SD message is ignored, and does no harm.
      with:
        - {fault: too long an array of entries, entries_length: 0xfffffff0, options_length: 12}
        - {fault: a part of an entry, entries_length: 7, options_length: 12}
        - {fault: too long an array of options, entries_length: 16, options_length: 0xfffffff0}
        - {fault: a part of an option, entries_length: 16, options_length: 5}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          length_of_the_entries: ${entries_length}
          length_of_the_options: ${options_length}
          entries:
            - Find: {service_id: "${unknown_service}", instance_id: any, major_version: any, minor_version: any}
          options:
            - IPv4 endpoint: {}
  - wait: ${silence}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "someipsd and not ${multicast}", from: device, within: "${timeout}"}

  # ---- Responses ----

  - test:
      name: A request is answered
      rule: PRS_SOMEIP_00701
      purpose: The method answers with a RESPONSE and E_OK.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: someip.messagetype == RESPONSE and someip.returncode == E_OK
      from: device
      within: ${timeout}

  - test:
      name: The response has ${property}
      rule: ${source}
      purpose: A response has the request's header, with a new length, type and return code.
      with:
        - {property: the service id, source: PRS_SOMEIP_00922, condition: "someip.serviceid == ${service}"}
        - {property: the method id, source: PRS_SOMEIP_00922, condition: "someip.methodid == ${method}"}
        - {property: the client id, source: PRS_SOMEIP_00704, condition: someip.clientid == 0xa5c3}
        - {property: the session id, source: PRS_SOMEIP_00704, condition: someip.sessionid == 0x9e71}
        - {property: protocol version 1, source: PRS_SOMEIP_00051, condition: someip.protoversion == 1}
        - {property: the interface version, source: PRS_SOMEIP_00053, condition: "someip.interfaceversion == ${offered_major}"}
  - fault: {match: "someip.serviceid != 0xffff", set: {someip.clientid: 0xa5c3, someip.sessionid: 0x9e71}}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect: {filter: "${answer}", must: "${condition}", from: device, within: "${timeout}"}

  - test:
      name: The length of the response is right
      rule: PRS_SOMEIP_00042
      purpose: The length counts the payload and eight bytes of the header, so nothing is missing or left over.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect: {filter: "${answer}", must: not malformed, from: device, within: "${timeout}"}
  - expect:
      filter: malformed or (udp.dstport == ${own_port} and not someip)
      absent: true
      from: device
      within: ${silence}

  - test:
      name: The response comes from the offered port
      rule: PRS_SOMEIP_00138
      purpose: The server's port tells its instances apart.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: udp.srcport == ${udp_port} and udp.dstport == ${own_port}
      from: device
      within: ${timeout}

  - test:
      name: A request is answered only once
      rule: PRS_SOMEIP_00701
      purpose: A second response could be taken for the answer to a later request.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect: {filter: "${answer}", from: device, within: "${timeout}"}
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}

  - test:
      name: The session id ${session} is repeated in the response
      rule: PRS_SOMEIP_00704
      purpose: A server copies the Request ID, also at the ends of its range.
      with:
        - {session: 0xffff}
        - {session: 0x0100}
  - fault: {match: "someip.serviceid != 0xffff", set: {someip.sessionid: "${session}"}}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect: {filter: "${answer}", must: "someip.sessionid == ${session}", from: device, within: "${timeout}"}

  - test:
      name: Twenty requests in a row are all answered
      rule: PRS_SOMEIP_00533
      purpose: Each response has the session id of its request.
  - call: {method: "${method}", payload: "${payload}", times: 20, within: "${timeout}"}

  - test:
      name: Two requests in one datagram are both answered
      rule: PRS_SOMEIP_00535
      purpose: The length of a message says where the next one starts.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        - service_id: ${service}
          method_id: ${method}
          interface_version: ${offered_major}
          payload: ${payload}
        - service_id: ${service}
          method_id: ${method}
          interface_version: ${offered_major}
          payload: ${payload}
          client_id: 0x1001
          session_id: 0x7001
  - expect: {filter: "${answer} and someip.returncode == E_OK", count: 2, from: device, within: "${timeout}"}

  - test:
      name: A request at an odd position is answered
      rule: PRS_SOMEIP_00142
      purpose: A message of 17 bytes, for an unknown method, comes before the request in the datagram.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        - service_id: ${service}
          method_id: ${unknown_method}
          interface_version: ${offered_major}
          payload: 00
          message_type: REQUEST_NO_RETURN
        - service_id: ${service}
          method_id: ${method}
          interface_version: ${offered_major}
          payload: ${payload}
          client_id: 0x1001
          session_id: 0x7001
  - expect:
      filter: ${answer}
      must: someip.sessionid == 0x7001 and someip.returncode == E_OK
      from: device
      within: ${timeout}

  # ---- Errors ----

  - test:
      name: A wrong protocol version gives E_WRONG_PROTOCOL_VERSION
      rule: PRS_SOMEIP_00195
      purpose: >-
        The request must not be carried out. The Open SOME/IP Specification makes this error optional, so
        silence passes too.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
        protocol_version: 2
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_WRONG_PROTOCOL_VERSION, nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: An unknown service gives E_UNKNOWN_SERVICE
      rule: PRS_SOMEIP_00195
      purpose: >-
        The request must not be carried out. The Open SOME/IP Specification makes this error optional, so
        silence passes too.
  - send:
      via: client
      someip:
        service_id: ${unknown_service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: ["someip.returncode == E_UNKNOWN_SERVICE and someip.serviceid == ${unknown_service}", nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A wrong interface version gives E_WRONG_INTERFACE_VERSION
      rule: PRS_SOMEIP_00195
      purpose: The request must not be carried out.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${unknown_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: someip.returncode == E_WRONG_INTERFACE_VERSION
      from: device
      within: ${timeout}

  - test:
      name: An unknown method gives E_UNKNOWN_METHOD
      rule: PRS_SOMEIP_00195
      purpose: >-
        The request must not be carried out. The Open SOME/IP Specification makes this error optional, so
        silence passes too.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: ["someip.returncode == E_UNKNOWN_METHOD and someip.methodid == ${unknown_method}", nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The protocol version is checked before the service
      rule: PRS_SOMEIP_00576
      purpose: >-
        The first check that fails decides the error. The Open SOME/IP Specification makes this error optional,
        so silence passes too.
  - send:
      via: client
      someip:
        service_id: ${unknown_service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
        protocol_version: 2
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_WRONG_PROTOCOL_VERSION, nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The protocol version is checked before the interface version and the method
      rule: PRS_SOMEIP_00576
      purpose: >-
        The first check that fails decides the error. The Open SOME/IP Specification makes this error optional,
        so silence passes too.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${unknown_major}
        payload: ${payload}
        protocol_version: 2
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_WRONG_PROTOCOL_VERSION, nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The service is checked before the interface version and the method
      rule: PRS_SOMEIP_00576
      purpose: >-
        The first check that fails decides the error. The Open SOME/IP Specification makes this error optional,
        so silence passes too.
  - send:
      via: client
      someip:
        service_id: ${unknown_service}
        method_id: ${unknown_method}
        interface_version: ${unknown_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_UNKNOWN_SERVICE, nothing]
      from: device
      within: ${timeout}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The interface version is checked before the method
      rule: PRS_SOMEIP_00576
      purpose: The first check that fails decides the error. This is the order of the Open SOME/IP Specification.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${unknown_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: someip.returncode == E_WRONG_INTERFACE_VERSION
      from: device
      within: ${timeout}

  - test:
      name: An error has ${property}
      rule: ${source}
      purpose: >-
        An error repeats the ids and the interface version of the request, but not its payload. The request has
        a wrong interface version.
      with:
        - {property: "the type ERROR or RESPONSE, with a code", source: PRS_SOMEIP_00058, condition: "someip.messagetype in {ERROR, RESPONSE} and someip.returncode != E_OK"}
        - {property: the Message ID, source: PRS_SOMEIP_00190, condition: "someip.serviceid == ${service} and someip.methodid == ${method}"}
        - {property: the Request ID, source: PRS_SOMEIP_00190, condition: someip.clientid == 0xa5c3 and someip.sessionid == 0x9e71}
        - {property: both versions, source: PRS_SOMEIP_00190, condition: "someip.protoversion == 1 and someip.interfaceversion == ${unknown_major}"}
        - {property: no copy of the payload, source: PRS_SOMEIP_00190, condition: not (someip.payload == 0102030405060708) and not malformed}
  - fault: {match: "someip.serviceid != 0xffff", set: {someip.clientid: 0xa5c3, someip.sessionid: 0x9e71}}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${unknown_major}
        payload: 0102030405060708
  - expect: {filter: "${answer}", must: "${condition}", from: device, within: "${timeout}"}

  # ---- What must not be answered ----

  - test:
      name: A fire-and-forget call is not answered
      rule: PRS_SOMEIP_00924
      purpose: A REQUEST_NO_RETURN has no answer.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${fire_and_forget}
        interface_version: ${offered_major}
        payload: ${payload}
        message_type: REQUEST_NO_RETURN
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A REQUEST to a fire-and-forget method gets no response
      rule: PRS_SOMEIP_00537
      purpose: AUTOSAR demands silence, and the Open SOME/IP Specification demands E_WRONG_MESSAGE_TYPE. Both pass.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${fire_and_forget}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_WRONG_MESSAGE_TYPE, nothing]
      from: device
      within: ${silence}

  - test:
      name: The type ${type} is not answered
      rule: ${source}
      purpose: Only a REQUEST is answered.
      with:
        - {type: REQUEST_NO_RETURN, code: E_OK, source: PRS_SOMEIP_00189}
        - {type: NOTIFICATION, code: E_OK, source: PRS_SOMEIP_00188}
        - {type: RESPONSE, code: E_OK, source: PRS_SOMEIP_00576}
        - {type: ERROR, code: E_NOT_OK, source: PRS_SOMEIP_00539}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
        message_type: ${type}
        return_code: ${code}
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A ${type} for an unknown method gets no error
      rule: ${source}
      purpose: No error is returned for a message that has no answer.
      with:
        - {type: REQUEST_NO_RETURN, source: PRS_SOMEIP_00189}
        - {type: NOTIFICATION, source: PRS_SOMEIP_00188}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${offered_major}
        payload: ${payload}
        message_type: ${type}
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}

  - test:
      name: A fire-and-forget call with wrong versions gets no error
      rule: PRS_SOMEIP_00189
      purpose: No error is returned for a message that has no answer.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${unknown_major}
        payload: ${payload}
        message_type: REQUEST_NO_RETURN
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
        message_type: REQUEST_NO_RETURN
        protocol_version: 2
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}

  - test:
      name: A request that carries an error code gets no error
      rule: PRS_SOMEIP_00539
      purpose: Otherwise two nodes could send each other errors for ever.
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${unknown_major}
        payload: ${payload}
        return_code: E_NOT_OK
  - expect: {filter: "${answer}", absent: true, from: device, within: "${silence}"}

  # ---- Short and overlong messages ----

  - test:
      name: A datagram of 1 byte is discarded
      rule: PRS_SOMEIP_00910
      purpose: A message has at least 16 bytes. The device must go on answering.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send: {via: client, bytes: {hex: 12}}
  - expect:
      filter: udp.dstport == ${own_port} and not someip.returncode == E_MALFORMED_MESSAGE and not someip.messagetype == NOTIFICATION
      absent: true
      from: device
      within: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A datagram of 8 bytes is discarded
      rule: PRS_SOMEIP_00910
      purpose: A message has at least 16 bytes. The device must go on answering.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send: {via: client, bytes: {hex: 1234000100000008}}
  - expect:
      filter: udp.dstport == ${own_port} and not someip.returncode == E_MALFORMED_MESSAGE and not someip.messagetype == NOTIFICATION
      absent: true
      from: device
      within: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A datagram of 15 bytes is discarded
      rule: PRS_SOMEIP_00910
      purpose: A message has at least 16 bytes. The device must go on answering.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send: {via: client, bytes: {hex: 123400010000000810010001010100}}
  - expect:
      filter: udp.dstport == ${own_port} and not someip.returncode == E_MALFORMED_MESSAGE and not someip.messagetype == NOTIFICATION
      absent: true
      from: device
      within: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A request with the length ${length} is not carried out
      rule: PRS_SOMEIP_00910
      purpose: >-
        The length is below 8, or reaches past the datagram. Silence and E_MALFORMED_MESSAGE both pass. The
        device must go on answering.
      with:
        - {length: 0}
        - {length: 7}
        - {length: 1400}
        - {length: 0xffffffff}
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
        length: ${length}
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_MALFORMED_MESSAGE, nothing]
      from: device
      within: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A request that lacks its last byte is not carried out
      rule: PRS_SOMEIP_00910
      purpose: Silence and E_MALFORMED_MESSAGE both pass. The device must go on answering.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - fault: {match: "someip.serviceid != 0xffff", set: {someip.length: +1}}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: ${payload}
  - expect:
      filter: ${answer}
      must: [someip.returncode == E_MALFORMED_MESSAGE, nothing]
      from: device
      within: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The device still answers after a datagram of 8,000 bytes
      rule: PRS_SOMEIP_00137
      purpose: The device may drop a datagram of more than 1,416 bytes, but must take no harm.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${unknown_method}
        interface_version: ${offered_major}
        payload: {fill: count, size: 7984}
  - wait: ${silence}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  # ---- SOME/IP-TP ----

  - test:
      name: A first segment alone is not carried out
      rule: PRS_SOMEIP_00744
      purpose: Only a complete message is delivered. A device without TP may answer with an error.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: {fill: count, size: 32}
        message_type: {tp: true}
        tp_header: {more_segments: true}
  - expect: {filter: "${answer} and someip.returncode == E_OK", absent: true, from: device, within: "${silence}"}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: The device still answers after a segment with a wrong size and offset
      rule: PRS_SOMEIP_00754
      purpose: A segment before the last one must have a multiple of 16 bytes.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: ${service}
        method_id: ${method}
        interface_version: ${offered_major}
        payload: {fill: count, size: 7}
        message_type: {tp: true}
        tp_header: {offset: 0xfffffff0, more_segments: true}
  - expect: {filter: "${answer} and someip.returncode == E_OK", absent: true, from: device, within: "${silence}"}
  - call: {method: "${method}", payload: "${payload}", within: "${timeout}"}

  - test:
      name: A request in two segments is answered
      rule: PRS_SOMEIP_00744
      purpose: The device puts the segments together.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - call: {method: "${tp_method}", payload: {fill: count, size: 2000}, within: "${timeout}"}

  - test:
      name: Segments in descending order are put together
      rule: PRS_SOMEIP_00747
      purpose: The last segment comes first.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - fault: {match: someip.tp, reorder: true}
  - call: {method: "${tp_method}", payload: {fill: count, size: 2000}, within: "${timeout}"}

  - test:
      name: A request that lacks a segment is not carried out
      rule: PRS_SOMEIP_00749
      purpose: The next request has a new session id, and is answered.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - fault: {match: someip.tp, drop: true}
  - call: {method: "${tp_method}", payload: {fill: count, size: 2000}, returns: nothing, within: "${silence}"}
  - call: {method: "${tp_method}", payload: {fill: count, size: 2000}, within: "${timeout}"}

  # ---- TCP ----

  - test:
      name: A request over TCP is answered
      rule: PRS_SOMEIP_00707
      purpose: Any return code passes, because the method may be one for UDP.
  - await: {state: offered, keep: {tcp_port: tcp_port}, or_skip: the service is not offered over TCP}
  - someip_client:
      name: tcp
      over: tcp
      service: ${service}
      instance: ${offered_instance}
      major: ${offered_major}
      sd: ${sd}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - await: {state: offered, within: "${offer_time}"}
  - call: {method: "${method}", payload: "${payload}", returns: any, within: "${timeout}"}

  - test:
      name: Two requests in one TCP segment are both answered
      rule: PRS_SOMEIP_00535
      purpose: The length of a message says where the next one starts.
  - await: {state: offered, keep: {tcp_port: tcp_port}, or_skip: the service is not offered over TCP}
  - someip_client:
      name: tcp
      over: tcp
      service: ${service}
      instance: ${offered_instance}
      major: ${offered_major}
      sd: ${sd}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - await: {state: offered, within: "${offer_time}"}
  - send:
      via: tcp
      someip:
        - service_id: ${service}
          method_id: ${method}
          interface_version: ${offered_major}
          payload: ${payload}
        - service_id: ${service}
          method_id: ${method}
          interface_version: ${offered_major}
          payload: ${payload}
          client_id: 0x1001
          session_id: 0x7001
  - expect: {filter: "${answer}", count: 2, from: device, within: "${timeout}"}

  - test:
      name: A request in two TCP segments is answered
      rule: PRS_SOMEIP_00140
      purpose: The first segment ends inside the header. The interface version is wrong, so the answer is an error.
  - await: {state: offered, keep: {tcp_port: tcp_port}, or_skip: the service is not offered over TCP}
  - someip_client:
      name: tcp
      over: tcp
      service: ${service}
      instance: ${offered_instance}
      major: ${offered_major}
      sd: ${sd}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - await: {state: offered, within: "${offer_time}"}
  - send:
      via: tcp
      someip: {service_id: "${service}", method_id: "${method}", length: 8, client_id: {cut: 10}}
  - send: {via: tcp, after: 100ms, bytes: {hex: 01700201fe0000}}
  - expect: {filter: "${answer}", must: someip.sessionid == 0x7002, from: device, within: "${timeout}"}

  - test:
      name: A magic cookie is skipped
      rule: PRS_SOMEIP_00154
      purpose: The request after the cookie is answered.
  - await: {state: offered, keep: {tcp_port: tcp_port}, or_skip: the service is not offered over TCP}
  - someip_client:
      name: tcp
      over: tcp
      service: ${service}
      instance: ${offered_instance}
      major: ${offered_major}
      sd: ${sd}
      interface: ${interface}
      address: ${address}
      mac: ${mac}
      vlan: ${vlan}
      priority: ${priority}
  - await: {state: offered, within: "${offer_time}"}
  - send: {via: tcp, bytes: {hex: ffff000000000008deadbeef01010100}}
  - call: {method: "${method}", payload: "${payload}", returns: any, within: "${timeout}"}

  # ---- Subscribing ----

  - test:
      name: A Subscribe is acknowledged
      rule: SOME/IP-SD, subscribing
      purpose: The Ack goes by unicast, and has the header of all SD messages.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: ${ack_or_nack}
      must: ${ack} and not ${multicast} and ${sd_header}
      from: device
      within: ${timeout}

  - test:
      name: The Ack repeats ${property}
      rule: SOME/IP-SD, subscribing
      purpose: The client finds its subscription by these values.
      with:
        - {property: the service id, condition: "someipsd.entry.serviceid == ${service}"}
        - {property: the instance id, condition: "someipsd.entry.instanceid == ${offered_instance}"}
        - {property: the major version, condition: "someipsd.entry.majorver == ${offered_major}"}
        - {property: the eventgroup id, condition: "someipsd.entry.eventgroupid == ${eventgroup}"}
        - {property: the TTL, condition: someipsd.entry.ttl == 5}
        - {property: the counter, condition: someipsd.entry.counter == 3}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 5
                flags_and_counter: {counter: 3}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack} and ${condition}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe to an unknown eventgroup gets a Nack
      rule: SOME/IP-SD, subscribing
      purpose: The server has no such eventgroup.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: The Nack repeats ${property}
      rule: SOME/IP-SD, subscribing
      purpose: The client finds its subscription by these values.
      with:
        - {property: the service id, condition: "someipsd.entry.serviceid == ${service}"}
        - {property: the instance id, condition: "someipsd.entry.instanceid == ${offered_instance}"}
        - {property: the major version, condition: "someipsd.entry.majorver == ${offered_major}"}
        - {property: the eventgroup id, condition: "someipsd.entry.eventgroupid == ${unknown_eventgroup}"}
        - {property: the counter, condition: someipsd.entry.counter == 3}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
                flags_and_counter: {counter: 3}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${condition}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe to an unknown instance gets a Nack
      rule: SOME/IP-SD, subscribing
      purpose: The server has no such instance.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${unknown_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe with a wrong major version gets a Nack
      rule: SOME/IP-SD, subscribing
      purpose: The events would have another layout.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${unknown_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe to an unknown service gets no Ack
      rule: SOME/IP-SD, subscribing
      purpose: A Nack and silence both pass.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${unknown_service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: ["${nack}", nothing], from: device, within: "${silence}"}

  - test:
      name: A Subscribe without an endpoint gets a Nack
      rule: SOME/IP-SD, bad entries
      purpose: Only an eventgroup that is sent by multicast needs no endpoint.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                uses_options: none
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: ${ack_or_nack}
      must: ["${nack}", "someipsd.option.type in {0x14, 0x16}"]
      from: device
      within: ${timeout}

  - test:
      name: A Subscribe that refers to a missing option gets a Nack
      rule: SOME/IP-SD, bad entries
      purpose: The entry refers to option 5, and the message has only one.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                uses_options: 5
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe with two UDP endpoints gets a Nack
      rule: SOME/IP-SD, bad entries
      purpose: The two options conflict.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
            - IPv4 endpoint: {port: 9}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe with an unknown transport protocol gets a Nack
      rule: SOME/IP-SD, bad entries
      purpose: An endpoint has UDP or TCP.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {protocol: 0x84}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe with a TCP endpoint that is not connected gets a Nack
      rule: SOME/IP-SD, subscribing
      purpose: A client connects before it subscribes.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {protocol: TCP, port: 9}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: A Subscribe whose endpoint is ${what} gets a Nack
      rule: SOME/IP-SD, bad entries
      purpose: A client cannot have that address.
      with:
        - {what: a multicast address, endpoint: 239.0.0.9}
        - {what: on loopback, endpoint: 127.0.0.1}
        - {what: "the server's own address", endpoint: "${device_address}"}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: someipsd.entry.offerservice
      must: ip.src != 127.0.0.0/8
      keep: {device_address: ip.src}
      or_skip: the test needs IPv4, and an interface other than loopback
      from: device
      within: ${timeout}
  - fault: {match: someipsd.entry.subscribeeventgroup, set: {someipsd.option.ipv4address: "${endpoint}"}}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${nack}", from: device, within: "${timeout}"}

  - test:
      name: An endpoint in the second run of options is accepted
      rule: SOME/IP-SD, entries
      purpose: An entry refers to its options in two runs, and the first may be empty.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                first_option_of_run_2: 0
                option_counts: 0x01
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}

  - test:
      name: An endpoint that is not the first option is accepted
      rule: SOME/IP-SD, entries
      purpose: The entry refers only to the second option.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                uses_options: 1
          options:
            - IPv4 endpoint: {protocol: TCP, port: 9}
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}

  - test:
      name: A discardable option of an unknown type is ignored
      rule: SOME/IP-SD, bad entries
      purpose: The Subscribe is acknowledged.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
            - 0x77: {reserved: {discardable: true}, data: 01020304}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}

  - test:
      name: A wrong and a right Subscribe in one message are both answered
      rule: SOME/IP-SD, entries
      purpose: The Nack of the first entry does not concern the second one.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someipsd.entry.subscribeeventgroupack & 0xffff == ${unknown_eventgroup}
      absent: true
      from: device
      within: ${silence}
  - expect:
      filter: someipsd.entry.subscribeeventgroupack & 0xffff == ${eventgroup}
      from: device
      within: ${timeout}

  - test:
      name: A second Subscribe is acknowledged too
      rule: SOME/IP-SD, subscribing
      purpose: A client renews its subscription after each Offer.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}

  - test:
      name: A StopSubscribe is not answered
      rule: SOME/IP-SD, subscribing
      purpose: It has neither an Ack nor a Nack.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 0
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", absent: true, from: device, within: "${silence}"}

  # ---- Events ----

  - test:
      name: The event has ${property}
      rule: ${source}
      purpose: A subscriber gets the event, with the header of a notification.
      with:
        - {property: the service id, source: PRS_SOMEIP_00925, condition: "someip.serviceid == ${service}"}
        - {property: client id 0, source: PRS_SOMEIP_00925, condition: someip.clientid == 0}
        - {property: protocol version 1, source: PRS_SOMEIP_00051, condition: someip.protoversion == 1}
        - {property: the interface version, source: PRS_SOMEIP_00053, condition: "someip.interfaceversion == ${offered_major}"}
        - {property: the type NOTIFICATION, source: PRS_SOMEIP_00925, condition: "someip.messagetype & 0xdf == 0x02"}
        - {property: return code E_OK, source: PRS_SOMEIP_00905, condition: someip.returncode == E_OK}
        - {property: the right length, source: PRS_SOMEIP_00042, condition: not malformed}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "someip.methodid == ${event}", must: "${condition}", from: device, within: "${event_time}"}

  - test:
      name: The event comes from the offered port
      rule: PRS_SOMEIP_00138
      purpose: The server's port tells its instances apart.
  - await: {state: offered, keep: {udp_port: udp_port}, or_skip: the service is not offered over UDP}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event}
      must: udp.srcport == ${udp_port}
      from: device
      within: ${event_time}

  - test:
      name: The session id of the event rises, or is always 0
      rule: PRS_SOMEIP_00925
      purpose: It may rise by more than 1, because several events may share a counter.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and not someip.tp
      count: 2
      keep: {earlier: someip.sessionid}
      or_skip: the event is not cyclic
      from: device
      within: ${event_time}
  - expect:
      filter: someip.methodid == ${event} and not someip.tp
      must: ["someip.sessionid > ${earlier}", someip.sessionid == 0]
      from: device
      within: ${event_time}

  - test:
      name: No event follows a Nack
      rule: SOME/IP-SD, subscribing
      purpose: The Subscribe has a wrong major version.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${unknown_major}
                eventgroup_id: ${eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      absent: true
      from: device
      within: ${event_time}

  - test:
      name: A StopSubscribe ends the events
      rule: SOME/IP-SD, subscribing
      purpose: Events that are already on their way may still arrive.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within ${event_time}
      from: device
      within: ${event_time}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 0
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      absent: true
      not_before: ${silence}
      from: device
      within: ${event_time}

  - test:
      name: A subscription ends with its TTL
      rule: SOME/IP-SD, timing
      purpose: The TTL is 1 s, and the device gets one more second.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within ${event_time}
      from: device
      within: ${event_time}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 0
          options:
            - IPv4 endpoint: {}
  - wait: ${silence}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 1
          options:
            - IPv4 endpoint: {}
  - expect: {filter: "${ack_or_nack}", must: "${ack}", from: device, within: "${timeout}"}
  - wait: 2s
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      absent: true
      not_before: 2s
      from: device
      within: ${event_time}

  - test:
      name: A subscription lasts for its TTL
      rule: SOME/IP-SD, timing
      purpose: The TTL is 3 s, and events must still come after 2 s.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within 1500ms
      from: device
      within: 1500ms
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 0
          options:
            - IPv4 endpoint: {}
  - wait: ${silence}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 3
          options:
            - IPv4 endpoint: {}
  - wait: 2s
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "someip.methodid == ${event} and udp.dstport == ${own_port}", from: device, within: 900ms}

  - test:
      name: A second Subscribe renews the TTL
      rule: SOME/IP-SD, timing
      purpose: The TTL is 1 s, and the Subscribe is repeated for 2.5 s.
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within 1500ms
      from: device
      within: 1500ms
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 0
          options:
            - IPv4 endpoint: {}
  - wait: ${silence}
  - send:
      via: client
      times: 6
      every: 500ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 1
          options:
            - IPv4 endpoint: {}
  - wait: 100ms
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect: {filter: "someip.methodid == ${event} and udp.dstport == ${own_port}", from: device, within: 800ms}

  - test:
      name: A reboot of the client ends its subscription
      rule: SOME/IP-SD, reboot detection
      purpose: The session ids start at 1 again while the reboot flag is set, by multicast and by unicast.
  - send:
      via: client
      times: 2
      every: 20ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within ${event_time}
      from: device
      within: ${event_time}
  - fault: {match: someipsd, set: {someip.sessionid: 1}, count: 2}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${unknown_eventgroup}
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      absent: true
      not_before: ${silence}
      from: device
      within: ${event_time}

  - test:
      name: SD messages of a client that has not rebooted leave its subscription alone
      rule: SOME/IP-SD, reboot detection
      purpose: >-
        The multicast counter of the client is behind its unicast counter. That is no reboot, because a receiver
        tracks the two separately.
  - send:
      via: client
      times: 10
      every: 20ms
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Subscribe:
                service_id: ${service}
                instance_id: ${offered_instance}
                major_version: ${offered_major}
                eventgroup_id: ${eventgroup}
                ttl: 10
          options:
            - IPv4 endpoint: {}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 3
      or_skip: the device does not send the event cyclically by unicast, within ${event_time}
      from: device
      within: ${event_time}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - wait: ${silence}
  - send:
      via: client
      someip:
        service_id: 0xffff
        method_id: 0x8100
        message_type: NOTIFICATION
        service_discovery:
          entries:
            - Find: {service_id: "${service}", instance_id: any, major_version: any, minor_version: any}
  - expect:
      filter: someip.methodid == ${event} and udp.dstport == ${own_port}
      count: 2
      from: device
      within: ${event_time}
