// Reads an MCAP file with the format's own reader and with Foxglove's decoder, and prints its content as JSON.
// It fails if a CRC is wrong, if the index disagrees with the data, or if a message does not fit its schema.
import assert from "node:assert";
import { readFileSync } from "node:fs";
import rosmsg from "@foxglove/rosmsg";
import serialization from "@foxglove/rosmsg2-serialization";
import * as mcap from "@mcap/core";

const bytes = new Uint8Array(readFileSync(process.argv[2]));
const textOf = (data) => new TextDecoder("utf-8", { fatal: true }).decode(data);

function countMessagesInOrder() {
  const stream = new mcap.McapStreamReader({ validateCrcs: true });
  stream.append(bytes);
  let count = 0;
  for (let record; (record = stream.nextRecord()); ) count += record.type === "Message" ? 1 : 0;
  assert(stream.done() && stream.bytesRemaining() === 0, "the file does not end with its footer");
  return count;
}

function checkFits(value, schema) {
  if (schema.type === "object") {
    for (const [name, member] of Object.entries(schema.properties)) if (name in value) checkFits(value[name], member);
  } else if (schema.type === "array") {
    assert.notEqual(schema.items.type, "array", "Foxglove rejects a schema with an array of arrays");
    value.forEach((element) => checkFits(element, schema.items));
  } else {
    assert(schema.type === "integer" ? Number.isInteger(value) : typeof value === schema.type, `${value} is no ${schema.type}`);
  }
}

function decoderOf(schema) {
  if (schema.encoding === "ros2msg") {
    const reader = new serialization.MessageReader(rosmsg.parse(textOf(schema.data), { ros2: true }));
    return (data) => reader.readMessage(data);
  }
  if (schema.encoding === "") return (data) => Buffer.from(data).toString("hex");
  assert.equal(schema.encoding, "jsonschema");
  return (data) => {
    checkFits(JSON.parse(textOf(data)), JSON.parse(textOf(schema.data)));
    // The test parses the text itself, because JavaScript rounds large integers.
    return textOf(data);
  };
}

const reader = await mcap.McapIndexedReader.Initialize({
  readable: {
    size: async () => BigInt(bytes.length),
    read: async (offset, size) => bytes.subarray(Number(offset), Number(offset + size)),
  },
});
const topics = {};
for (const channel of reader.channelsById.values()) {
  const schema = reader.schemasById.get(channel.schemaId);
  assert(!(channel.topic in topics), `two channels have the topic ${channel.topic}`);
  topics[channel.topic] = {
    type: schema.name,
    encoding: channel.messageEncoding,
    schema: textOf(schema.data),
    metadata: Object.fromEntries(channel.metadata),
    decode: decoderOf(schema),
    messages: [],
  };
}
let count = 0;
for await (const { channelId, sequence, logTime, publishTime, data } of reader.readMessages({ validateCrcs: true })) {
  const topic = topics[reader.channelsById.get(channelId).topic];
  topic.messages.push({ sequence, logTime, publishTime, value: topic.decode(data) });
  assert(logTime >= reader.statistics.messageStartTime && logTime <= reader.statistics.messageEndTime);
  ++count;
}
assert.equal(count, countMessagesInOrder());
assert.equal(count, Number(reader.statistics.messageCount));
for (const [id, channel] of reader.channelsById)
  assert.equal(topics[channel.topic].messages.length, Number(reader.statistics.channelMessageCounts.get(id)));

const plain = (_, value) => (typeof value === "bigint" ? `${value}` : ArrayBuffer.isView(value) ? [...value] : value);
console.log(JSON.stringify({ profile: reader.header.profile, chunks: reader.chunkIndexes.length, topics }, plain));
