"""The two fields of SOME/IP that Scapy 2.6 describes in another way than Scapy 2.5."""
from scapy.contrib.automotive.someip import SOMEIP

IS_SPLIT = any(field.name == "method_id" for field in SOMEIP.fields_desc)
# Scapy 2.5 counts TP offsets in units of 16 bytes, and Scapy 2.6 in bytes.
OFFSET_UNIT = 16 if IS_SPLIT else 1


def method_fields(method: int) -> dict[str, int]:
    if IS_SPLIT:
        return {"sub_id": method >> 15, "method_id": method & 0x7FFF, "event_id": method & 0x7FFF}
    return {"sub_id": method}


def method_of(request: SOMEIP) -> int:
    return request.method_id if IS_SPLIT else request.sub_id
