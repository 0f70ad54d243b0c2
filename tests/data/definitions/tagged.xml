<?xml version="1.0" encoding="UTF-8"?>
<fx:FIBEX xmlns:fx="http://www.asam.net/xml/fbx" xmlns:ho="http://www.asam.net/xml" xmlns:service="http://www.asam.net/xml/fbx/services" VERSION="4.1.2">
<fx:ELEMENTS>
  <fx:SERVICE-INTERFACES><fx:SERVICE-INTERFACE ID="climate"><ho:SHORT-NAME>Climate</ho:SHORT-NAME>
    <fx:SERVICE-IDENTIFIER>4660</fx:SERVICE-IDENTIFIER>
    <service:API-VERSION><service:MAJOR>1</service:MAJOR><service:MINOR>0</service:MINOR></service:API-VERSION>
    <service:EVENTS><service:EVENT ID="status"><ho:SHORT-NAME>status</ho:SHORT-NAME>
      <service:METHOD-IDENTIFIER>32769</service:METHOD-IDENTIFIER>
      <service:INPUT-PARAMETERS><service:INPUT-PARAMETER ID="value"><ho:SHORT-NAME>status</ho:SHORT-NAME>
        <fx:DATATYPE-REF ID-REF="zone"/><service:POSITION>0</service:POSITION>
      </service:INPUT-PARAMETER></service:INPUT-PARAMETERS>
    </service:EVENT></service:EVENTS>
  </fx:SERVICE-INTERFACE></fx:SERVICE-INTERFACES>
  <fx:DATATYPES>
    <fx:DATATYPE ID="byte"><ho:SHORT-NAME>Level</ho:SHORT-NAME><fx:CODING-REF ID-REF="u8"/></fx:DATATYPE>
    <fx:DATATYPE ID="text"><ho:SHORT-NAME>Text</ho:SHORT-NAME><fx:CODING-REF ID-REF="utf8"/></fx:DATATYPE>
    <fx:DATATYPE ID="zone"><ho:SHORT-NAME>Zone</ho:SHORT-NAME><fx:COMPLEX-DATATYPE-CLASS>STRUCTURE</fx:COMPLEX-DATATYPE-CLASS><fx:MEMBERS>
      <fx:MEMBER ID="level"><ho:SHORT-NAME>level</ho:SHORT-NAME><fx:DATATYPE-REF ID-REF="byte"/><fx:POSITION>0</fx:POSITION><fx:DATA-ID>1</fx:DATA-ID></fx:MEMBER>
      <fx:MEMBER ID="name"><ho:SHORT-NAME>name</ho:SHORT-NAME><fx:DATATYPE-REF ID-REF="text"/><fx:POSITION>1</fx:POSITION><fx:DATA-ID>2</fx:DATA-ID><fx:MANDATORY>false</fx:MANDATORY></fx:MEMBER>
    </fx:MEMBERS></fx:DATATYPE>
  </fx:DATATYPES>
</fx:ELEMENTS>
<fx:PROCESSING-INFORMATION><fx:CODINGS>
  <fx:CODING ID="u8"><ho:SHORT-NAME>u8</ho:SHORT-NAME><ho:CODED-TYPE ho:BASE-DATA-TYPE="A_UINT8" CATEGORY="STANDARD-LENGTH-TYPE"/></fx:CODING>
  <fx:CODING ID="utf8"><ho:SHORT-NAME>utf8</ho:SHORT-NAME><ho:CODED-TYPE ho:BASE-DATA-TYPE="A_UNICODE2STRING" CATEGORY="LEADING-LENGTH-INFO-TYPE" ENCODING="UTF-8"/></fx:CODING>
</fx:CODINGS></fx:PROCESSING-INFORMATION>
</fx:FIBEX>
