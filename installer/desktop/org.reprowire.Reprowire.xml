<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pcapng">
    <comment>Packet capture (pcapng)</comment>
    <magic><match type="big32" offset="0" value="0x0a0d0d0a"/></magic>
    <glob pattern="*.pcapng"/>
  </mime-type>
  <mime-type type="application/x-vector-blf">
    <comment>Vector binary log</comment>
    <magic><match type="string" offset="0" value="LOGG"/></magic>
    <glob pattern="*.blf"/>
  </mime-type>
  <mime-type type="application/x-reprowire-scenario">
    <comment>Reprowire scenario</comment>
    <sub-class-of type="application/x-yaml"/>
    <!-- Other YAML stays with its editor. -->
    <glob pattern="*.scenario.yaml"/>
    <icon name="org.reprowire.Reprowire"/>
  </mime-type>
  <mime-type type="application/x-reprowire-workspace">
    <comment>Reprowire workspace</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.workspace"/>
    <icon name="org.reprowire.Reprowire"/>
  </mime-type>
</mime-info>
