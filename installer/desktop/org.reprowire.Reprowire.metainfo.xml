<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.reprowire.Reprowire</id>
  <name>Reprowire</name>
  <summary>Inspect and compose DDS-RTPS and SOME/IP traffic</summary>
  <summary xml:lang="zh_CN">分析和构造 DDS-RTPS 与 SOME/IP 报文</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Reprowire opens captures or captures live, shows who talks to whom, and says why something does not arrive. It
      then builds and sends the packets that reproduce the fault, with simulated peers for the discovery around them.
    </p>
  </description>
  <launchable type="desktop-id">org.reprowire.Reprowire.desktop</launchable>
  <provides>
    <binary>reprowire</binary>
    <binary>reprowire-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
