<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>core</name>
    <message>
        <source>Partial view</source>
        <translation>视野不完整</translation>
    </message>
    <message>
        <source>The capture missed frames</source>
        <translation>抓包漏帧</translation>
    </message>
    <message>
        <source>Malformed message</source>
        <translation>畸形报文</translation>
    </message>
    <message>
        <source>Incomplete IP datagram</source>
        <translation>IP 数据报不完整</translation>
    </message>
    <message>
        <source>Writer and reader do not match</source>
        <translation>写者与读者不匹配</translation>
    </message>
    <message>
        <source>Change one side, so that the writer offers at least what the reader asks for.</source>
        <translation>请修改其中一方，使写者提供的不低于读者要求的。</translation>
    </message>
    <message>
        <source>Nearly the same topic</source>
        <translation>主题名几乎相同</translation>
    </message>
    <message>
        <source>Alone in its domain</source>
        <translation>域内没有其他参与者</translation>
    </message>
    <message>
        <source>Discovery failed</source>
        <translation>发现失败</translation>
    </message>
    <message>
        <source>Unreachable address</source>
        <translation>地址不可达</translation>
    </message>
    <message>
        <source>Make the participant use and announce an interface that its peers can reach. Containers, VPNs and NAT are the usual causes.</source>
        <translation>请让该参与者使用并通告对端可达的接口。常见原因是容器、VPN 和 NAT。</translation>
    </message>
    <message>
        <source>Samples lost</source>
        <translation>样本丢失</translation>
    </message>
    <message>
        <source>Loss repaired</source>
        <translation>丢失已修复</translation>
    </message>
    <message>
        <source>Incomplete sample</source>
        <translation>样本不完整</translation>
    </message>
    <message>
        <source>The application never gets such a sample. Check for lost fragments, and enlarge the reader&apos;s socket buffer.</source>
        <translation>应用收不到这样的样本。请检查是否丢失分片，并增大读者的套接字缓冲区。</translation>
    </message>
    <message>
        <source>Reader stalled</source>
        <translation>读者停滞</translation>
    </message>
    <message>
        <source>Lease expired</source>
        <translation>租约过期</translation>
    </message>
    <message>
        <source>Check whether the process crashed, was killed or lost its link. Its peers have dropped its writers and readers.</source>
        <translation>请检查进程是否崩溃、被终止或链路中断。对端已移除它的写者和读者。</translation>
    </message>
    <message>
        <source>Deadline missed</source>
        <translation>超过截止期</translation>
    </message>
    <message>
        <source>Clock step</source>
        <translation>时钟跳变</translation>
    </message>
    <message>
        <source>GUID collision</source>
        <translation>GUID 冲突</translation>
    </message>
    <message>
        <source>Subscription refused</source>
        <translation>订阅被拒绝</translation>
    </message>
    <message>
        <source>Subscription unanswered</source>
        <translation>订阅无应答</translation>
    </message>
    <message>
        <source>Major version differs</source>
        <translation>主版本不一致</translation>
    </message>
    <message>
        <source>Build the client and the server from the same major version of the interface.</source>
        <translation>请用同一主版本的接口构建客户端和服务端。</translation>
    </message>
    <message>
        <source>Service not offered</source>
        <translation>服务未提供</translation>
    </message>
    <message>
        <source>Offer expired</source>
        <translation>Offer 已过期</translation>
    </message>
    <message>
        <source>Reboot</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>Bad endpoint</source>
        <translation>端点无效</translation>
    </message>
    <message>
        <source>Check the unicast address, the ports and the instance ids in that host&apos;s configuration.</source>
        <translation>请检查该主机配置中的单播地址、端口和实例 ID。</translation>
    </message>
    <message>
        <source>Call failed</source>
        <translation>调用失败</translation>
    </message>
    <message>
        <source>No response</source>
        <translation>无响应</translation>
    </message>
    <message>
        <source>Check that the request goes to the offered port, that the server&apos;s handler answers, and that the method is not fire-and-forget.</source>
        <translation>请确认请求发往所提供的端口、服务端处理函数有应答，且该方法不是无应答方法。</translation>
    </message>
    <message>
        <source>Late response</source>
        <translation>响应过迟</translation>
    </message>
    <message>
        <source>Events lost</source>
        <translation>事件丢失</translation>
    </message>
    <message>
        <source>Cycle stalled</source>
        <translation>周期中断</translation>
    </message>
    <message>
        <source>Nothing was lost on the way; the sending application paused. Check its scheduling and its inputs.</source>
        <translation>途中没有丢失，是发送方应用暂停了。请检查其调度和输入。</translation>
    </message>
    <message>
        <source>Incomplete segmented message</source>
        <translation>分段报文不完整</translation>
    </message>
    <message>
        <source>The receiver drops the whole message. Look for loss in bursts, and raise the separation time of the segments.</source>
        <translation>接收方会丢弃整条报文。请排查突发丢包，并增大分段之间的间隔。</translation>
    </message>
    <message>
        <source>Protocol violation</source>
        <translation>违反协议</translation>
    </message>
    <message>
        <source>Receivers may drop such messages. Check the sender against the cited rule.</source>
        <translation>接收方可能丢弃这类报文。请对照所引规则检查发送方。</translation>
    </message>
    <message>
        <source>E2E check failed</source>
        <translation>E2E 校验失败</translation>
    </message>
    <message>
        <source>Payload does not fit</source>
        <translation>载荷与定义不符</translation>
    </message>
    <message>
        <source>Check that the sender was built from this version of the definition, with the same deployment.</source>
        <translation>请确认发送方是用这一版本的定义和相同的部署构建的。</translation>
    </message>
    <message>
        <source>{} sent {}: {}.</source>
        <translation>{} 发送了 {}：{}。</translation>
    </message>
    <message>
        <source>The samples were repaired later.</source>
        <translation>这些样本后来已重传。</translation>
    </message>
    <message>
        <source>infinite</source>
        <translation>无限</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>note</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>once</source>
        <translation>1 次</translation>
    </message>
    <message>
        <source>twice</source>
        <translation>2 次</translation>
    </message>
    <message>
        <source>A clock has stepped if its timestamps jump by</source>
        <translation>时间戳跳变多少算时钟跳变</translation>
    </message>
    <message>
        <source>A SOME/IP answer is late after</source>
        <translation>SOME/IP 应答多久算过迟</translation>
    </message>
    <message>
        <source>A request is unanswered if the capture goes on for</source>
        <translation>请求之后抓包持续多久算无应答</translation>
    </message>
    <message>
        <source>A cyclic event has stalled if it skips this many cycles</source>
        <translation>周期事件跳过多少个周期算中断</translation>
    </message>
    <message>
        <source>alive</source>
        <translation>存活</translation>
    </message>
    <message>
        <source>disposed</source>
        <translation>已销毁</translation>
    </message>
    <message>
        <source>unregistered</source>
        <translation>已注销</translation>
    </message>
    <message>
        <source>disposed and unregistered</source>
        <translation>已销毁并注销</translation>
    </message>
    <message>
        <source>the capture</source>
        <translation>抓包</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>键</translation>
    </message>
    <message>
        <source>Key hash</source>
        <translation>键哈希</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>样本数</translation>
    </message>
    <message>
        <source>Disposals</source>
        <translation>销毁次数</translation>
    </message>
    <message>
        <source>Unregistrations</source>
        <translation>注销次数</translation>
    </message>
    <message>
        <source>Type defined in</source>
        <translation>类型定义于</translation>
    </message>
    <message>
        <source>sample {}</source>
        <translation>样本 {}</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>丢失</translation>
    </message>
    <message>
        <source>Repaired</source>
        <translation>已修复</translation>
    </message>
    <message>
        <source>Repair delay, median</source>
        <translation>修复时延（中位数）</translation>
    </message>
    <message>
        <source>Repair delay, longest</source>
        <translation>修复时延（最长）</translation>
    </message>
    <message>
        <source>{} from {}</source>
        <translation>{}，来自 {}</translation>
    </message>
    <message>
        <source>no samples</source>
        <translation>无样本</translation>
    </message>
    <message>
        <source>Timestamp to capture, median</source>
        <translation>时间戳到抓包（中位数）</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>ROS 2 nodes</source>
        <translation>ROS 2 节点</translation>
    </message>
    <message>
        <source>Vendor</source>
        <translation>厂商</translation>
    </message>
    <message>
        <source>Sends from</source>
        <translation>发送地址</translation>
    </message>
    <message>
        <source>Host name</source>
        <translation>主机名</translation>
    </message>
    <message>
        <source>Process</source>
        <translation>进程</translation>
    </message>
    <message>
        <source>Process ID</source>
        <translation>进程 ID</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>Domain tag</source>
        <translation>域标签</translation>
    </message>
    <message>
        <source>Lease</source>
        <translation>租约</translation>
    </message>
    <message>
        <source>Discovery locators</source>
        <translation>发现定位器</translation>
    </message>
    <message>
        <source>Data locators</source>
        <translation>数据定位器</translation>
    </message>
    <message>
        <source>GUID prefix</source>
        <translation>GUID 前缀</translation>
    </message>
    <message>
        <source>Participants</source>
        <translation>参与者</translation>
    </message>
    <message>
        <source>left</source>
        <translation>已退出</translation>
    </message>
    <message>
        <source>lease expired</source>
        <translation>租约过期</translation>
    </message>
    <message>
        <source>The GUID prefix {} is announced from both {} and {}, with different locators.</source>
        <translation>GUID 前缀 {} 同时由 {} 和 {} 通告，且定位器不同。</translation>
    </message>
    <message>
        <source>{}, lease {}</source>
        <translation>{}，租约 {}</translation>
    </message>
    <message>
        <source>not announced</source>
        <translation>未通告</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>keyed</source>
        <translation>有键</translation>
    </message>
    <message>
        <source>keyless</source>
        <translation>无键</translation>
    </message>
    <message>
        <source>Partition</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Reliability</source>
        <translation>可靠性</translation>
    </message>
    <message>
        <source>Durability</source>
        <translation>持久性</translation>
    </message>
    <message>
        <source>Deadline</source>
        <translation>截止期</translation>
    </message>
    <message>
        <source>Latency budget</source>
        <translation>时延预算</translation>
    </message>
    <message>
        <source>Liveliness</source>
        <translation>活跃性</translation>
    </message>
    <message>
        <source>Ownership</source>
        <translation>所有权</translation>
    </message>
    <message>
        <source>Destination order</source>
        <translation>目的端排序</translation>
    </message>
    <message>
        <source>Presentation</source>
        <translation>呈现</translation>
    </message>
    <message>
        <source>Data representation</source>
        <translation>数据表示</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Lifespan</source>
        <translation>生存期</translation>
    </message>
    <message>
        <source>Time-based filter</source>
        <translation>基于时间的过滤</translation>
    </message>
    <message>
        <source>{} on {}</source>
        <translation>{} @ {}</translation>
    </message>
    <message>
        <source>DDS domain {}</source>
        <translation>DDS 域 {}</translation>
    </message>
    <message>
        <source>DDS, domain not announced</source>
        <translation>DDS，未通告域</translation>
    </message>
    <message>
        <source>Unnamed topic 0x{:08x}</source>
        <translation>未命名主题 0x{:08x}</translation>
    </message>
    <message>
        <source>no match</source>
        <translation>不匹配</translation>
    </message>
    <message>
        <source>Not announced</source>
        <translation>未通告</translation>
    </message>
    <message>
        <source>no reader</source>
        <translation>无读者</translation>
    </message>
    <message>
        <source>no writer</source>
        <translation>无写者</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>ROS 2 type</source>
        <translation>ROS 2 类型</translation>
    </message>
    <message>
        <source>Writers</source>
        <translation>写者数</translation>
    </message>
    <message>
        <source>Readers</source>
        <translation>读者数</translation>
    </message>
    <message>
        <source>Writer</source>
        <translation>写者</translation>
    </message>
    <message>
        <source>Reader</source>
        <translation>读者</translation>
    </message>
    <message>
        <source>ROS 2 name</source>
        <translation>ROS 2 名称</translation>
    </message>
    <message>
        <source>ROS 2 node</source>
        <translation>ROS 2 节点</translation>
    </message>
    <message>
        <source>Participant</source>
        <translation>参与者</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>matched</source>
        <translation>已匹配</translation>
    </message>
    <message>
        <source>Types differ</source>
        <translation>类型差异</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>Payload bytes</source>
        <translation>载荷字节数</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>频率</translation>
    </message>
    <message>
        <source>Cycle time, median</source>
        <translation>周期（中位数）</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>Longest pause</source>
        <translation>最长暂停</translation>
    </message>
    <message>
        <source>No session id is missing.</source>
        <translation>没有缺失会话 ID。</translation>
    </message>
    <message>
        <source>Destination</source>
        <translation>目的地</translation>
    </message>
    <message>
        <source>Lost session ids</source>
        <translation>丢失的会话 ID</translation>
    </message>
    <message>
        <source>{} ({} group {})</source>
        <translation>{}（{} 事件组 {}）</translation>
    </message>
    <message>
        <source>Reboots</source>
        <translation>重启次数</translation>
    </message>
    <message>
        <source>{} to the end</source>
        <translation>{} 至末尾</translation>
    </message>
    <message>
        <source>Answered</source>
        <translation>已应答</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Unanswered</source>
        <translation>无应答</translation>
    </message>
    <message>
        <source>Response time, median</source>
        <translation>响应时间（中位数）</translation>
    </message>
    <message>
        <source>Response time, 95%</source>
        <translation>响应时间（95%）</translation>
    </message>
    <message>
        <source>Response time, 99%</source>
        <translation>响应时间（99%）</translation>
    </message>
    <message>
        <source>Response time, longest</source>
        <translation>响应时间（最长）</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>not offered</source>
        <translation>未提供</translation>
    </message>
    <message>
        <source>offered</source>
        <translation>已提供</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>{} is offered by both {} and {} at the same time, so a client may use either.</source>
        <translation>{} 同时由 {} 和 {} 提供，客户端可能使用其中任意一个。</translation>
    </message>
    <message>
        <source>{}: {} looks for major version {}, but {} offers version {}.</source>
        <translation>{}：{} 查找主版本 {}，而 {} 提供的是版本 {}。</translation>
    </message>
    <message>
        <source>The capture ends before an Offer was due.</source>
        <translation>抓包在 Offer 应当出现之前就结束了。</translation>
    </message>
    <message>
        <source>Major version</source>
        <translation>主版本</translation>
    </message>
    <message>
        <source>Minor version</source>
        <translation>次版本</translation>
    </message>
    <message>
        <source>Endpoints</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>found</source>
        <translation>已找到</translation>
    </message>
    <message>
        <source>not found</source>
        <translation>未找到</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Finds</source>
        <translation>查找次数</translation>
    </message>
    <message>
        <source>{} looks for {}</source>
        <translation>{} 查找 {}</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>{} at port {}</source>
        <translation>{}，端口 {}</translation>
    </message>
    <message>
        <source>no Offer seen</source>
        <translation>未见 Offer</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Interface version</source>
        <translation>接口版本</translation>
    </message>
    <message>
        <source>any service</source>
        <translation>任意服务</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务端</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Endpoint</source>
        <translation>端点</translation>
    </message>
    <message>
        <source>subscribed</source>
        <translation>已订阅</translation>
    </message>
    <message>
        <source>unsubscribed</source>
        <translation>已退订</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>被拒绝</translation>
    </message>
    <message>
        <source>not answered</source>
        <translation>无应答</translation>
    </message>
    <message>
        <source>ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Eventgroup</source>
        <translation>事件组</translation>
    </message>
    <message>
        <source>{} subscribes to {} group {}</source>
        <translation>{} 订阅 {} 事件组 {}</translation>
    </message>
    <message>
        <source>Multicast</source>
        <translation>组播</translation>
    </message>
    <message>
        <source>Refusals</source>
        <translation>拒绝次数</translation>
    </message>
    <message>
        <source>Sequence number</source>
        <translation>序列号</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Session id</source>
        <translation>会话 ID</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation>序列</translation>
    </message>
    <message>
        <source>Cycle time</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>Latency</source>
        <translation>时延</translation>
    </message>
    <message>
        <source>Throughput</source>
        <translation>吞吐量</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Fire and forget</source>
        <translation>无应答请求</translation>
    </message>
    <message>
        <source>Sent again</source>
        <translation>重发</translation>
    </message>
    <message>
        <source>Fragment</source>
        <translation>分片</translation>
    </message>
    <message>
        <source>TP segment</source>
        <translation>TP 分段</translation>
    </message>
    <message>
        <source>HEARTBEAT range</source>
        <translation>HEARTBEAT 范围</translation>
    </message>
    <message>
        <source>Acknowledged</source>
        <translation>已确认</translation>
    </message>
    <message>
        <source>Asked again</source>
        <translation>请求重传</translation>
    </message>
    <message>
        <source>Repair</source>
        <translation>重传</translation>
    </message>
    <message>
        <source>Response</source>
        <translation>响应</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>No answer</source>
        <translation>无应答</translation>
    </message>
    <message>
        <source>Wrap</source>
        <translation>回绕</translation>
    </message>
    <message>
        <source>Announcement</source>
        <translation>通告</translation>
    </message>
    <message>
        <source>Goodbye</source>
        <translation>告别</translation>
    </message>
    <message>
        <source>Expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>No findings</source>
        <translation>没有发现问题</translation>
    </message>
    <message>
        <source>{} over {}, with {} and {}</source>
        <translation>{}，历时 {}，含 {}和 {}</translation>
    </message>
    <message>
        <source>Writer offers</source>
        <translation>写者提供</translation>
    </message>
    <message>
        <source>Reader asks</source>
        <translation>读者要求</translation>
    </message>
    <message>
        <source>(default)</source>
        <translation>（默认）</translation>
    </message>
    <message>
        <source>Both QoS</source>
        <translation>双方的 QoS</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Notification</source>
        <translation>通知</translation>
    </message>
    <message>
        <source>Magic cookie from a client</source>
        <translation>客户端的 Magic Cookie</translation>
    </message>
    <message>
        <source>Magic cookie from a server</source>
        <translation>服务端的 Magic Cookie</translation>
    </message>
    <message>
        <source>DDS discovery</source>
        <translation>DDS 发现</translation>
    </message>
    <message>
        <source>Participant (SPDP)</source>
        <translation>参与者（SPDP）</translation>
    </message>
    <message>
        <source>Writer (SEDP)</source>
        <translation>写者（SEDP）</translation>
    </message>
    <message>
        <source>Reader (SEDP)</source>
        <translation>读者（SEDP）</translation>
    </message>
    <message>
        <source>A wrong length</source>
        <translation>错误的长度</translation>
    </message>
    <message>
        <source>A missing TP segment</source>
        <translation>缺失的 TP 分段</translation>
    </message>
    <message>
        <source>A reboot</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>A subscription by multicast</source>
        <translation>通过组播订阅</translation>
    </message>
    <message>
        <source>A withheld sample and its repair</source>
        <translation>被扣下的样本及其重传</translation>
    </message>
    <message>
        <source>A QoS mismatch</source>
        <translation>QoS 不匹配</translation>
    </message>
    <message>
        <source>A lease that runs out</source>
        <translation>租约到期</translation>
    </message>
    <message>
        <source>A duplicate GUID</source>
        <translation>重复的 GUID</translation>
    </message>
    <message>
        <source>The multicast group and port of service discovery</source>
        <translation>服务发现的组播组和端口</translation>
    </message>
    <message>
        <source>How many samples of each instance a writer keeps</source>
        <translation>写者为每个实例保留多少样本</translation>
    </message>
    <message>
        <source>SOME/IP peers</source>
        <translation>SOME/IP 对端</translation>
    </message>
    <message>
        <source>Start a server</source>
        <translation>启动服务端</translation>
    </message>
    <message>
        <source>The instance id</source>
        <translation>实例 ID</translation>
    </message>
    <message>
        <source>The minor version</source>
        <translation>次版本</translation>
    </message>
    <message>
        <source>Answer a method</source>
        <translation>应答方法</translation>
    </message>
    <message>
        <source>Answer with the request&apos;s payload</source>
        <translation>用请求的载荷应答</translation>
    </message>
    <message>
        <source>The method has no answer</source>
        <translation>该方法没有应答</translation>
    </message>
    <message>
        <source>Send an event or a field</source>
        <translation>发送事件或字段</translation>
    </message>
    <message>
        <source>Accept or refuse subscriptions</source>
        <translation>接受或拒绝订阅</translation>
    </message>
    <message>
        <source>Start a client</source>
        <translation>启动客户端</translation>
    </message>
    <message>
        <source>Unsubscribe</source>
        <translation>退订</translation>
    </message>
    <message>
        <source>Call a method</source>
        <translation>调用方法</translation>
    </message>
    <message>
        <source>The return code with which the step passes</source>
        <translation>使该步骤通过的返回码</translation>
    </message>
    <message>
        <source>DDS peers</source>
        <translation>DDS 对端</translation>
    </message>
    <message>
        <source>Start a participant</source>
        <translation>启动参与者</translation>
    </message>
    <message>
        <source>The domain id</source>
        <translation>域 ID</translation>
    </message>
    <message>
        <source>The multicast group of discovery</source>
        <translation>发现所用的组播组</translation>
    </message>
    <message>
        <source>Add a writer</source>
        <translation>添加写者</translation>
    </message>
    <message>
        <source>Add a reader</source>
        <translation>添加读者</translation>
    </message>
    <message>
        <source>Publish a sample</source>
        <translation>发布样本</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>故障注入</translation>
    </message>
    <message>
        <source>Checks and flow</source>
        <translation>检查与流程</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Await a peer&apos;s state</source>
        <translation>等待对端进入某状态</translation>
    </message>
    <message>
        <source>Expect a message</source>
        <translation>期待报文</translation>
    </message>
    <message>
        <source>Repeat steps</source>
        <translation>重复步骤</translation>
    </message>
    <message>
        <source>the BLF file is cut short after {}</source>
        <translation>BLF 文件在 {}之后被截断</translation>
    </message>
    <message>
        <source>the BLF file has no Ethernet frame among its {}</source>
        <translation>BLF 文件的 {}中没有以太网帧</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>the file is damaged at byte {}: {}</source>
        <translation>文件在第 {} 字节处损坏：{}</translation>
    </message>
    <message>
        <source>cannot list the interfaces: {}</source>
        <translation>无法列出接口：{}</translation>
    </message>
    <message>
        <source>this is a folder, not a file</source>
        <translation>这是文件夹，不是文件</translation>
    </message>
    <message>
        <source>cannot write {}: {}</source>
        <translation>无法写入 {}：{}</translation>
    </message>
    <message>
        <source>cannot start {}: {}</source>
        <translation>无法启动 {}：{}</translation>
    </message>
    <message>
        <source>the capture helper was killed</source>
        <translation>抓包辅助程序被终止</translation>
    </message>
    <message>
        <source>the compressed data is cut or damaged ({})</source>
        <translation>压缩数据被截断或已损坏（{}）</translation>
    </message>
    <message>
        <source>saving was cancelled</source>
        <translation>已取消保存</translation>
    </message>
    <message>
        <source>the open file has changed on disk, so nothing was saved</source>
        <translation>打开的文件已在磁盘上被修改，因此未保存</translation>
    </message>
    <message>
        <source>{} files are more than the {} that can be merged</source>
        <translation>共 {} 个文件，最多只能合并 {} 个</translation>
    </message>
    <message>
        <source>a string has no closing quote</source>
        <translation>字符串缺少右引号</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a byte</source>
        <translation>“{}”不是一个字节</translation>
    </message>
    <message>
        <source>give the pieces to send, as in 1,3-last</source>
        <translation>请给出要发送的分段，如 1,3-last</translation>
    </message>
    <message>
        <source>there is no variable named {}</source>
        <translation>没有名为 {} 的变量</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not of the form NAME=VALUE</source>
        <translation>“{}”不是 NAME=VALUE 的形式</translation>
    </message>
    <message>
        <source>a TP segment holds a multiple of 16 bytes, such as {}</source>
        <translation>TP 分段的大小须为 16 字节的倍数，如 {}</translation>
    </message>
    <message>
        <source>plain bytes cannot be split</source>
        <translation>普通字节无法拆分</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a name such as 192.0.2.1=Gateway or 0x1234=Climate</source>
        <translation>“{}”不是形如 192.0.2.1=Gateway 或 0x1234=Climate 的命名</translation>
    </message>
    <message>
        <source>give an address and a port, such as 192.0.2.1:30509 or [fd00::1]:7411</source>
        <translation>请给出地址和端口，如 192.0.2.1:30509 或 [fd00::1]:7411</translation>
    </message>
    <message>
        <source>the port must be a number up to 65535</source>
        <translation>端口必须是不超过 65535 的数字</translation>
    </message>
    <message>
        <source>type something to find</source>
        <translation>请输入要查找的内容</translation>
    </message>
    <message>
        <source>the port must be from 1 to 65535</source>
        <translation>端口必须在 1 到 65535 之间</translation>
    </message>
    <message>
        <source>TCP cannot use a multicast address</source>
        <translation>TCP 不能使用组播地址</translation>
    </message>
    <message>
        <source>raw Ethernet needs an interface</source>
        <translation>原始以太网需要指定接口</translation>
    </message>
    <message>
        <source>{} is down</source>
        <translation>{} 未启用</translation>
    </message>
    <message>
        <source>there is no interface named {}</source>
        <translation>没有名为 {} 的接口</translation>
    </message>
    <message>
        <source>there is no message to send</source>
        <translation>没有可发送的报文</translation>
    </message>
    <message>
        <source>the message has {}, and a datagram holds at most {}; split it, or use TCP</source>
        <translation>报文有 {}，而数据报最多容纳 {}；请拆分或改用 TCP</translation>
    </message>
    <message>
        <source>cannot connect to {}: {}</source>
        <translation>无法连接 {}：{}</translation>
    </message>
    <message>
        <source>{} closed the connection</source>
        <translation>{} 关闭了连接</translation>
    </message>
    <message>
        <source>cannot send to {}: {}</source>
        <translation>无法发送到 {}：{}</translation>
    </message>
    <message>
        <source>{} needs definitions of the payloads, and none are loaded</source>
        <translation>{} 需要载荷定义，但尚未加载</translation>
    </message>
    <message>
        <source>no definition has a member &quot;{}&quot;; did you mean {}?</source>
        <translation>没有定义包含成员“{}”；是指 {} 吗？</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a field</source>
        <translation>“{}”不是字段</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a field; did you mean {}?</source>
        <translation>“{}”不是字段；是指 {} 吗？</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a pair of hex digits</source>
        <translation>“{}”不是两位十六进制数</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a duration such as 1.5, 100ms or 10s</source>
        <translation>“{}”不是时长，如 1.5、100ms 或 10s</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number from -{} to {}</source>
        <translation>“{}”不是 -{} 到 {} 之间的数</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not an IPv{} address</source>
        <translation>“{}”不是 IPv{} 地址</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number from 0 to {}</source>
        <translation>“{}”不是 0 到 {} 之间的数</translation>
    </message>
    <message>
        <source>{}, or a name such as {}</source>
        <translation>{}，也不是 {} 这样的名称</translation>
    </message>
    <message>
        <source>stop after a number of frames or a time, as in 1000 or 30s</source>
        <translation>自动停止需填帧数或时长，如 1000 或 30s</translation>
    </message>
    <message>
        <source>tick at least one interface</source>
        <translation>请至少勾选一个接口</translation>
    </message>
    <message>
        <source>the loaded definitions do not describe this message</source>
        <translation>已加载的定义没有描述这条报文</translation>
    </message>
    <message>
        <source>opening was cancelled</source>
        <translation>已取消打开</translation>
    </message>
    <message>
        <source>Not saved yet: it needs a file.</source>
        <translation>尚未保存：需要指定文件。</translation>
    </message>
    <message>
        <source>Line {}: {}</source>
        <translation>第 {} 行：{}</translation>
    </message>
    <message>
        <source>nothing was exported: no payload here has values until its definitions are added</source>
        <translation>未导出：添加定义之前，这里的载荷都没有数值</translation>
    </message>
    <message>
        <source>nothing was exported</source>
        <translation>未导出任何内容</translation>
    </message>
    <message>
        <source>a simulated server needs a step that sends a SOME/IP request</source>
        <translation>模拟服务端需要一个发送 SOME/IP 请求的步骤</translation>
    </message>
    <message>
        <source>The capture dropped {} before its last frame.</source>
        <translation>抓包在最后一帧之前丢弃了 {}。</translation>
    </message>
    <message>
        <source>A message that seems lost may therefore have arrived.</source>
        <translation>因此，看似丢失的报文可能已经到达。</translation>
    </message>
    <message>
        <source>The snap length cut off the end of {}.</source>
        <translation>截取长度截断了 {}的末尾。</translation>
    </message>
    <message>
        <source>Anything after the cut, such as more samples or discovery data, is unknown.</source>
        <translation>截断处之后的内容（例如更多样本或发现数据）未知。</translation>
    </message>
    <message>
        <source>The capture holds a second copy of {}, as happens on a mirror port or on the &quot;any&quot; interface.</source>
        <translation>抓包中有 {}的第二份副本，镜像端口或“any”接口上会出现这种情况。</translation>
    </message>
    <message>
        <source>The copies are listed, but the analysis ignores them.</source>
        <translation>副本仍会列出，但分析会忽略它们。</translation>
    </message>
    <message>
        <source>A real duplicate looks the same as such a copy.</source>
        <translation>真正的重复报文与这种副本无法区分。</translation>
    </message>
    <message>
        <source>Unicast is seen in one direction only.</source>
        <translation>只看到一个方向的单播。</translation>
    </message>
    <message>
        <source>If the capture misses the other direction, it cannot show what was answered or acknowledged.</source>
        <translation>如果抓包漏掉了另一个方向，就无法显示哪些内容得到了应答或确认。</translation>
    </message>
    <message>
        <source>Only multicast is seen.</source>
        <translation>只看到组播。</translation>
    </message>
    <message>
        <source>If the capture was made on a third port of a switch, it cannot show who has matched, subscribed, called or answered.</source>
        <translation>如果是在交换机的第三个端口上抓包，就无法显示谁已匹配、订阅、调用或应答。</translation>
    </message>
    <message>
        <source>Fragments are missing from {} that {} sent to {}.</source>
        <translation>{1} 发往 {2} 的 {0}缺少分片。</translation>
    </message>
    <message>
        <source>The capture dropped frames, so the fault may be in the capture only.</source>
        <translation>抓包丢了帧，因此问题可能只存在于抓包中。</translation>
    </message>
    <message>
        <source>The first uses no VLAN, and the second uses VLAN {}.</source>
        <translation>前者不使用 VLAN，后者使用 VLAN {}。</translation>
    </message>
    <message>
        <source>The first uses VLAN {}, and the second uses no VLAN.</source>
        <translation>前者使用 VLAN {}，后者不使用 VLAN。</translation>
    </message>
    <message>
        <source>The first uses VLAN {}, and the second uses VLAN {}.</source>
        <translation>前者使用 VLAN {}，后者使用 VLAN {}。</translation>
    </message>
    <message>
        <source>The names differ only in letter case, so they never match.</source>
        <translation>两个名称仅大小写不同，因此永远不会匹配。</translation>
    </message>
    <message>
        <source>The names differ only in the prefix of ROS 2, so they never match.</source>
        <translation>两个名称仅 ROS 2 前缀不同，因此永远不会匹配。</translation>
    </message>
    <message>
        <source>The names differ only in a slash, so they never match.</source>
        <translation>两个名称仅相差一个斜杠，因此永远不会匹配。</translation>
    </message>
    <message>
        <source>The names differ only in one character, so they never match.</source>
        <translation>两个名称仅相差一个字符，因此永远不会匹配。</translation>
    </message>
    <message>
        <source>{} fell silent at {} with no goodbye, and its lease of {} ran out.</source>
        <translation>{} 在 {} 未告别即静默，其 {} 的租约已到期。</translation>
    </message>
    <message>
        <source>{} was silent for longer than its lease of {}, with no goodbye.</source>
        <translation>{} 未告别，且静默时间超过了其 {} 的租约。</translation>
    </message>
    <message>
        <source>This happened {}, for up to {}.</source>
        <translation>这种情况发生了 {}，最长持续 {}。</translation>
    </message>
    <message>
        <source>{} sent {} in encrypted or vendor-specific form.</source>
        <translation>{} 以加密或厂商专有的形式发送了 {}。</translation>
    </message>
    <message>
        <source>{} announces the locator {}, but nothing is ever sent from that address.</source>
        <translation>{} 通告了定位器 {}，但从未有报文从该地址发出。</translation>
    </message>
    <message>
        <source>Its peers sent {} there and got no answer.</source>
        <translation>其对端向该地址发送了 {}，均无应答。</translation>
    </message>
    <message>
        <source>{} and {} are both in domain {}, but they never exchange endpoints.</source>
        <translation>{} 和 {} 都在域 {} 中，但从未交换端点信息。</translation>
    </message>
    <message>
        <source>They announce themselves to different multicast groups, {} and {}.</source>
        <translation>它们向不同的组播组通告自己：{} 和 {}。</translation>
    </message>
    <message>
        <source>Their domain tags are &quot;{}&quot; and &quot;{}&quot;.</source>
        <translation>它们的域标签是“{}”和“{}”。</translation>
    </message>
    <message>
        <source>{} sends to the other participant, which never answers.</source>
        <translation>{} 向另一个参与者发送报文，但对方从不应答。</translation>
    </message>
    <message>
        <source>Neither sends to the other, although unicast between their hosts is seen.</source>
        <translation>虽然能看到两台主机之间的单播，但双方都不向对方发送。</translation>
    </message>
    <message>
        <source>Discovery also fails between {} and {}.</source>
        <translation>{} 与另外 {}之间的发现也失败了。</translation>
    </message>
    <message>
        <source>{} is alone in domain {}.</source>
        <translation>{} 是域 {} 中唯一的参与者。</translation>
    </message>
    <message>
        <source>The same is true of {}.</source>
        <translation>另有 {}也是如此。</translation>
    </message>
    <message>
        <source>Participants in different domains never communicate.</source>
        <translation>不同域中的参与者永远不会通信。</translation>
    </message>
    <message>
        <source>{}: the writer in {} and the reader in {} should not match.</source>
        <translation>{}：{} 中的写者与 {} 中的读者本不应匹配。</translation>
    </message>
    <message>
        <source>{}: the writer in {} and the reader in {} do not match.</source>
        <translation>{}：{} 中的写者与 {} 中的读者不匹配。</translation>
    </message>
    <message>
        <source>The first difference: {}.</source>
        <translation>第一处差异：{}。</translation>
    </message>
    <message>
        <source>Only the writer refuses; the reader reports a match.</source>
        <translation>只有写者拒绝；读者报告已匹配。</translation>
    </message>
    <message>
        <source>Only the reader refuses; the writer reports a match.</source>
        <translation>只有读者拒绝；写者报告已匹配。</translation>
    </message>
    <message>
        <source>The topic has {} like this one.</source>
        <translation>该主题还有 {}类似的端点。</translation>
    </message>
    <message>
        <source>{}: the reader in {} missed {} and asked again.</source>
        <translation>{}：{} 中的读者漏收了{}，并请求重传。</translation>
    </message>
    <message>
        <source>{}: the reader in {} kept asking for sample {}.</source>
        <translation>{}：{} 中的读者反复请求样本 {}。</translation>
    </message>
    <message>
        <source>{}: the reader in {} acknowledged nothing after sample {}.</source>
        <translation>{}：{} 中的读者在样本 {} 之后没有任何确认。</translation>
    </message>
    <message>
        <source>The writer in {} had more samples, and kept asking for an acknowledgement.</source>
        <translation>{} 中的写者还有更多样本，并反复请求确认。</translation>
    </message>
    <message>
        <source>This happened {}, first at {}, for up to {}.</source>
        <translation>这种情况发生了 {}，首次在 {}，最长持续 {}。</translation>
    </message>
    <message>
        <source>This began at {}, and had not ended {} later.</source>
        <translation>这种情况始于 {}，{} 之后仍未结束。</translation>
    </message>
    <message>
        <source>This began at {} and lasted {}.</source>
        <translation>这种情况始于 {}，持续了 {}。</translation>
    </message>
    <message>
        <source>{}: the reader in {} asked for {}, but the writer in {} went on without a repair.</source>
        <translation>{}：{} 中的读者请求了{}，但 {} 中的写者没有重传就继续发送。</translation>
    </message>
    <message>
        <source>{}: {} of the writer in {} never reached the best-effort reader in {}.</source>
        <translation>{0}：{2} 中写者的{1} 从未到达 {3} 中的尽力而为读者。</translation>
    </message>
    <message>
        <source>{}: {} of the writer in {} never appeared, and the stream is best-effort.</source>
        <translation>{0}：{2} 中写者的{1} 从未出现，且该数据流是尽力而为的。</translation>
    </message>
    <message>
        <source>{} writes &quot;{}&quot;, and {} reads &quot;{}&quot;.</source>
        <translation>{} 写入“{}”，而 {} 读取“{}”。</translation>
    </message>
    <message>
        <source>{}: a reader acknowledges {} of the writer in {}, which the capture lacks.</source>
        <translation>{0}：有读者确认了 {2} 中写者的{1}，但抓包中没有这些样本。</translation>
    </message>
    <message>
        <source>The capture missed this data, but the reader received it.</source>
        <translation>抓包漏掉了这些数据，但读者已经收到。</translation>
    </message>
    <message>
        <source>{}: {} of the writer in {} never arrived completely.</source>
        <translation>{0}：{2} 中写者的{1} 从未完整到达。</translation>
    </message>
    <message>
        <source>Sample {} has {}, and these are missing: {}.</source>
        <translation>样本 {} 有 {}，缺少的是：{}。</translation>
    </message>
    <message>
        <source>{}: the writer in {} missed its deadline of {} {}, first at {}.</source>
        <translation>{}：{} 中的写者超过其 {} 的截止期 {}，首次在 {}。</translation>
    </message>
    <message>
        <source>The first miss was for the instance ({}).</source>
        <translation>首次超期的是实例（{}）。</translation>
    </message>
    <message>
        <source>The longest pause was {}.</source>
        <translation>最长的暂停为 {}。</translation>
    </message>
    <message>
        <source>{}: the timestamps of the writer in {} jumped against the capture&apos;s clock {}, first at {}.</source>
        <translation>{}：{} 中写者的时间戳相对抓包时钟跳变了 {}，首次在 {}。</translation>
    </message>
    <message>
        <source>The largest step is {} back.</source>
        <translation>最大的跳变为向后 {}。</translation>
    </message>
    <message>
        <source>The largest step is {} ahead.</source>
        <translation>最大的跳变为向前 {}。</translation>
    </message>
    <message>
        <source>{}: the type {}, as defined in {}, does not fit {} of the writer in {}.</source>
        <translation>{0}：{2} 中定义的类型 {1} 与 {4} 中写者的 {3}不符。</translation>
    </message>
    <message>
        <source>The capture lacks the announcement of {}, as happens when it starts after discovery.</source>
        <translation>抓包缺少 {}的通告；抓包在发现之后才开始时会出现这种情况。</translation>
    </message>
    <message>
        <source>The topic, type and QoS of such a writer are unknown.</source>
        <translation>这类写者的主题、类型和 QoS 未知。</translation>
    </message>
    <message>
        <source>Both stacks tolerate this, but another stack may not.</source>
        <translation>这两个协议栈都能容忍这一点，但其他协议栈未必。</translation>
    </message>
    <message>
        <source>Each of them has a partner in its own partition.</source>
        <translation>它们在各自的分区中都有通信对象。</translation>
    </message>
    <message>
        <source>The topic is spread over several partitions, which looks intended.</source>
        <translation>该主题分布在多个分区中，看起来是有意的。</translation>
    </message>
    <message>
        <source>The samples may be in the bytes that the snap length cut off.</source>
        <translation>这些样本可能在被截取长度截掉的字节中。</translation>
    </message>
    <message>
        <source>{} (the default)</source>
        <translation>{}（默认值）</translation>
    </message>
    <message>
        <source>Both name the type {}, but they define it differently.</source>
        <translation>双方的类型名都是 {}，但定义不同。</translation>
    </message>
    <message>
        <source>The writer&apos;s type is {}, but the reader&apos;s type is {}.</source>
        <translation>写者的类型是 {}，而读者的类型是 {}。</translation>
    </message>
    <message>
        <source>The writer&apos;s type has a key, but the reader&apos;s type has none.</source>
        <translation>写者的类型有键，而读者的类型没有。</translation>
    </message>
    <message>
        <source>The reader&apos;s type has a key, but the writer&apos;s type has none.</source>
        <translation>读者的类型有键，而写者的类型没有。</translation>
    </message>
    <message>
        <source>The writer&apos;s partition is {}, but the reader&apos;s partition is {}.</source>
        <translation>写者的分区是 {}，而读者的分区是 {}。</translation>
    </message>
    <message>
        <source>{}: the reader asks for {}, but the writer offers {}.</source>
        <translation>{}：读者要求 {}，而写者提供 {}。</translation>
    </message>
    <message>
        <source>the writer&apos;s type</source>
        <translation>写者的类型</translation>
    </message>
    <message>
        <source>the reader&apos;s type</source>
        <translation>读者的类型</translation>
    </message>
    <message>
        <source>at least {}, the first {} listed</source>
        <translation>至少 {}，列出前 {} 个</translation>
    </message>
    <message>
        <source>{}, the first {} listed</source>
        <translation>{}，列出前 {} 个</translation>
    </message>
    <message>
        <source>Writer in {}</source>
        <translation>{} 中的写者</translation>
    </message>
    <message>
        <source>Reader in {}</source>
        <translation>{} 中的读者</translation>
    </message>
    <message>
        <source>Writer 0x{:08x} in {}</source>
        <translation>{1} 中的写者 0x{0:08x}</translation>
    </message>
    <message>
        <source>To {}</source>
        <translation>发往 {}</translation>
    </message>
    <message>
        <source>no match: {}</source>
        <translation>不匹配：{}</translation>
    </message>
    <message>
        <source>participant {}</source>
        <translation>参与者 {}</translation>
    </message>
    <message>
        <source>hash {}</source>
        <translation>哈希 {}</translation>
    </message>
    <message>
        <source>{} event {}</source>
        <translation>{} 事件 {}</translation>
    </message>
    <message>
        <source>{} method {}</source>
        <translation>{} 方法 {}</translation>
    </message>
    <message>
        <source>{} and {} more</source>
        <translation>{} 以及另外 {} 个</translation>
    </message>
    <message>
        <source>at {}</source>
        <translation>于 {}</translation>
    </message>
    <message>
        <source>Last sample</source>
        <translation>最后一个样本</translation>
    </message>
    <message>
        <source>said goodbye at {}</source>
        <translation>于 {} 告别</translation>
    </message>
    <message>
        <source>lease expired at {}</source>
        <translation>租约于 {} 过期</translation>
    </message>
    <message>
        <source>last seen at {}</source>
        <translation>最后出现于 {}</translation>
    </message>
    <message>
        <source>Capture on one of the hosts or on a mirror port, with no snap length. Start the capture before the applications.</source>
        <translation>请在其中一台主机或镜像端口上抓包，不要限制截取长度，并在应用启动之前开始抓包。</translation>
    </message>
    <message>
        <source>Use a capture filter, a quieter interface or a faster disk, and check the load of the mirror port.</source>
        <translation>请使用抓包过滤器、流量更小的接口或更快的磁盘，并检查镜像端口的负载。</translation>
    </message>
    <message>
        <source>The details of each message mark the wrong bytes. A receiver silently drops the message, or the rest of it.</source>
        <translation>每条报文的详情中标出了有问题的字节。接收方会静默丢弃该报文或其剩余部分。</translation>
    </message>
    <message>
        <source>If one fragment is lost, the whole datagram is lost. Keep messages below the MTU, and check whether a switch or a firewall drops fragments.</source>
        <translation>丢失一个分片就会丢失整个数据报。请让报文小于 MTU，并检查交换机或防火墙是否丢弃分片。</translation>
    </message>
    <message>
        <source>Topic names must be exactly equal. ROS 2 adds the prefix rt/ to its topic names.</source>
        <translation>主题名必须完全相同。ROS 2 会给主题名加上前缀 rt/。</translation>
    </message>
    <message>
        <source>If the participants should communicate, give them the same domain id (ROS_DOMAIN_ID in ROS 2).</source>
        <translation>如果这些参与者应当通信，请为它们设置相同的域 ID（ROS 2 中为 ROS_DOMAIN_ID）。</translation>
    </message>
    <message>
        <source>Both participants need the same multicast group, domain tag and VLAN. No firewall may block multicast or their unicast ports.</source>
        <translation>两个参与者需要相同的组播组、域标签和 VLAN。防火墙不能阻挡组播或它们的单播端口。</translation>
    </message>
    <message>
        <source>Look for loss in the network and in socket buffers. To have lost samples sent again, use RELIABLE with a history that is deep enough.</source>
        <translation>请检查网络和套接字缓冲区中的丢包。若要重发丢失的样本，请使用 RELIABLE 并设置足够深的历史。</translation>
    </message>
    <message>
        <source>Nothing is missing, but later samples had to wait for each repair. If repairs are frequent, check the network and the reader&apos;s socket buffer.</source>
        <translation>没有数据丢失，但后续样本必须等待每次重传。如果重传频繁，请检查网络和读者的套接字缓冲区。</translation>
    </message>
    <message>
        <source>Check whether the reader&apos;s process is stopped, blocked in a callback or at its resource limits. When the writer&apos;s history is full, the writer blocks or overwrites samples.</source>
        <translation>请检查读者的进程是否已停止、阻塞在回调中或达到资源上限。写者的历史写满后，写者会阻塞或覆盖样本。</translation>
    </message>
    <message>
        <source>Check what delayed the writing application, or offer a longer deadline.</source>
        <translation>请检查是什么延误了写入的应用，或提供更长的截止期。</translation>
    </message>
    <message>
        <source>Check the time synchronization of that host. If all participants jump together, check the capturing host. Readers that order by source time or apply a lifespan may drop samples.</source>
        <translation>请检查该主机的时间同步。如果所有参与者同时跳变，请检查抓包主机。按源时间排序或使用生存期的读者可能丢弃样本。</translation>
    </message>
    <message>
        <source>Peers treat the two participants as one. Look for a GUID prefix that is set by hand, or for cloned machines or containers.</source>
        <translation>对端会把这两个参与者当作同一个。请检查是否手动设置了 GUID 前缀，或是否有克隆的机器或容器。</translation>
    </message>
    <message>
        <source>Compare the eventgroup, version and endpoints with the server&apos;s configuration, and read the server&apos;s log.</source>
        <translation>请将事件组、版本和端点与服务端的配置比对，并查看服务端的日志。</translation>
    </message>
    <message>
        <source>Check that the Subscribe uses the SD port at both ends, and that no firewall or route stops it before the server.</source>
        <translation>请确认 Subscribe 两端都使用 SD 端口，且没有防火墙或路由在它到达服务端之前将其拦下。</translation>
    </message>
    <message>
        <source>Check that the server runs, and that it uses the same ids, multicast group, SD port and VLAN as the client.</source>
        <translation>请确认服务端正在运行，且与客户端使用相同的 ID、组播组、SD 端口和 VLAN。</translation>
    </message>
    <message>
        <source>Check whether the server crashed or lost its link. Its TTL should be much longer than its offer cycle.</source>
        <translation>请检查服务端是否崩溃或断开了链路。其 TTL 应远大于 Offer 周期。</translation>
    </message>
    <message>
        <source>Find out why the host restarted. If it did not restart, its SD session counter is wrong, or two stacks share its address.</source>
        <translation>请查明主机重启的原因。如果它没有重启，则是其 SD 会话计数器有误，或有两个协议栈共用其地址。</translation>
    </message>
    <message>
        <source>Return codes below 0x20 mostly come from the stack, so compare ids and versions. The interface defines the higher codes.</source>
        <translation>小于 0x20 的返回码大多来自协议栈，请比对 ID 和版本。更大的返回码由接口定义。</translation>
    </message>
    <message>
        <source>The client may have stopped waiting by then. Check the server&apos;s handler and load.</source>
        <translation>客户端那时可能已不再等待。请检查服务端的处理函数和负载。</translation>
    </message>
    <message>
        <source>The sender gave these events session ids, so they were lost between its stack and the capture. Check its socket buffer, the switch and the cable.</source>
        <translation>发送方已为这些事件分配了会话 ID，因此它们是在其协议栈与抓包点之间丢失的。请检查其套接字缓冲区、交换机和线缆。</translation>
    </message>
    <message>
        <source>A receiver drops these messages. Compare the profile, Data ID and offset of both ends, and check whether something changes the bytes on the way.</source>
        <translation>接收方会丢弃这些报文。请比对两端的 Profile、Data ID 和偏移，并检查途中是否有设备改动了字节。</translation>
    </message>
    <message>
        <source>{} to {}</source>
        <translation>{} 至 {}</translation>
    </message>
    <message>
        <source>The entry names no endpoint.</source>
        <translation>该条目没有给出端点。</translation>
    </message>
    <message>
        <source>The endpoint {} is neither UDP nor TCP.</source>
        <translation>端点 {} 既不是 UDP 也不是 TCP。</translation>
    </message>
    <message>
        <source>The endpoint {} is not unicast.</source>
        <translation>端点 {} 不是单播地址。</translation>
    </message>
    <message>
        <source>The endpoint {} names no address.</source>
        <translation>端点 {} 没有给出地址。</translation>
    </message>
    <message>
        <source>The endpoint {} is a loopback address.</source>
        <translation>端点 {} 是回环地址。</translation>
    </message>
    <message>
        <source>The endpoint {} has port 0.</source>
        <translation>端点 {} 的端口为 0。</translation>
    </message>
    <message>
        <source>The Subscribe was sent by multicast.</source>
        <translation>Subscribe 是通过组播发送的。</translation>
    </message>
    <message>
        <source>The Offer had ended.</source>
        <translation>Offer 当时已经结束。</translation>
    </message>
    <message>
        <source>That instance had not been offered.</source>
        <translation>该实例当时尚未提供。</translation>
    </message>
    <message>
        <source>The client asks for major version {}, but version {} is offered.</source>
        <translation>客户端要求主版本 {}，而提供的是版本 {}。</translation>
    </message>
    <message>
        <source>The endpoint {} is the second one with the same transport.</source>
        <translation>端点 {} 是使用同一传输协议的第二个端点。</translation>
    </message>
    <message>
        <source>The endpoint {} uses a transport that is not offered.</source>
        <translation>端点 {} 使用了未提供的传输协议。</translation>
    </message>
    <message>
        <source>The endpoint {} had not connected.</source>
        <translation>端点 {} 当时尚未连接。</translation>
    </message>
    <message>
        <source>The endpoint {} is not at the address that sent the Subscribe.</source>
        <translation>端点 {} 不在发送 Subscribe 的地址上。</translation>
    </message>
    <message>
        <source>{} rebooted at {}, {} after its last SD message.</source>
        <translation>{} 于 {} 重启，距其上一条 SD 报文 {}。</translation>
    </message>
    <message>
        <source>{} rebooted {}, first at {}, {} after its last SD message.</source>
        <translation>{} 重启了 {}，首次在 {}，距其上一条 SD 报文 {}。</translation>
    </message>
    <message>
        <source>Its SD session id went from {} to {} with the reboot flag set.</source>
        <translation>其 SD 会话 ID 从 {} 变为 {}，且重启标志置位。</translation>
    </message>
    <message>
        <source>Its reboot flag changed from 0 to 1.</source>
        <translation>其重启标志从 0 变为 1。</translation>
    </message>
    <message>
        <source>A reboot ends the host&apos;s offers and subscriptions.</source>
        <translation>重启会结束该主机的所有 Offer 和订阅。</translation>
    </message>
    <message>
        <source>These clients did not subscribe again: {}.</source>
        <translation>以下客户端没有重新订阅：{}。</translation>
    </message>
    <message>
        <source>{} sends service discovery from port {}, not from the SD port {}.</source>
        <translation>{} 从端口 {} 而不是 SD 端口 {} 发送服务发现报文。</translation>
    </message>
    <message>
        <source>Stacks such as vsomeip ignore these messages.</source>
        <translation>vsomeip 等协议栈会忽略这些报文。</translation>
    </message>
    <message>
        <source>{}: the Offer of {} expired at {}, after its TTL of {} s, with no renewal and no StopOffer.</source>
        <translation>{}：{} 的 Offer 于 {} 在其 {} s 的 TTL 之后过期，既没有续期也没有 StopOffer。</translation>
    </message>
    <message>
        <source>The service was gone for {}.</source>
        <translation>该服务中断了 {}。</translation>
    </message>
    <message>
        <source>The service never came back.</source>
        <translation>该服务再未恢复。</translation>
    </message>
    <message>
        <source>{}: no client can use the Offer of {}.</source>
        <translation>{}：任何客户端都无法使用 {} 的 Offer。</translation>
    </message>
    <message>
        <source>{}: {} looked for this service {}, but no Offer matches.</source>
        <translation>{}：{} 查找该服务 {}，但没有匹配的 Offer。</translation>
    </message>
    <message>
        <source>The client asks for minor version {}, but {} offers version {}.</source>
        <translation>客户端要求次版本 {}，而 {} 提供的是版本 {}。</translation>
    </message>
    <message>
        <source>{}: {} refused the subscription of {} to eventgroup {} {}.</source>
        <translation>{}：{} 拒绝了 {} 对事件组 {} 的订阅，共 {}。</translation>
    </message>
    <message>
        <source>A Nack gives no reason, but the following may be the cause.</source>
        <translation>Nack 不给出原因，但原因可能如下。</translation>
    </message>
    <message>
        <source>The capture shows no reason, and the server granted it at another time.</source>
        <translation>抓包没有显示原因，而且服务端在其他时间接受过该订阅。</translation>
    </message>
    <message>
        <source>The capture shows no reason, so the server may not know that eventgroup, or may deny access.</source>
        <translation>抓包没有显示原因，服务端可能不认识该事件组，或拒绝访问。</translation>
    </message>
    <message>
        <source>The server grants subscriptions to {}.</source>
        <translation>服务端接受对 {} 的订阅。</translation>
    </message>
    <message>
        <source>{}: {} did not answer the subscription of {} to eventgroup {}.</source>
        <translation>{}：{} 没有应答 {} 对事件组 {} 的订阅。</translation>
    </message>
    <message>
        <source>Its next Offer came before any Ack or Nack {}.</source>
        <translation>其下一个 Offer 先于任何 Ack 或 Nack 到来，共 {}。</translation>
    </message>
    <message>
        <source>{}: {} never answered {} of {} from {}.</source>
        <translation>{0}：{1} 从未应答来自 {4} 的 {3}中的 {2} 个。</translation>
    </message>
    <message>
        <source>{}: {} never answered {} from {}.</source>
        <translation>{0}：{1} 从未应答来自 {3} 的 {2}。</translation>
    </message>
    <message>
        <source>The first unanswered request was sent at {}.</source>
        <translation>第一个无应答的请求发送于 {}。</translation>
    </message>
    <message>
        <source>The unanswered request was sent at {}.</source>
        <translation>该无应答的请求发送于 {}。</translation>
    </message>
    <message>
        <source>The server&apos;s Offer had ended by then.</source>
        <translation>服务端的 Offer 那时已经结束。</translation>
    </message>
    <message>
        <source>{}: {} answered {} with {}.</source>
        <translation>{0}：{1} 以 {3} 应答了 {2}。</translation>
    </message>
    <message>
        <source>{}: {} answered {} later than the limit of {}.</source>
        <translation>{}：{} 对 {}的应答晚于 {} 的限值。</translation>
    </message>
    <message>
        <source>The longest response time was {}.</source>
        <translation>最长的响应时间为 {}。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} with no matching open request (PRS_SOMEIP_00927, 00739).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}，但没有与之对应的未决请求（PRS_SOMEIP_00927、00739）。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} in reply to an event (PRS_SOMEIP_00188).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}来回复事件（PRS_SOMEIP_00188）。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} in reply to a fire-and-forget call (PRS_SOMEIP_00189).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}来回复无应答请求（PRS_SOMEIP_00189）。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} with the return code {}, which only an answer may carry (PRS_SOMEIP_00058).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}，其返回码为 {4}，而只有应答才能带这种返回码（PRS_SOMEIP_00058）。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} with the return code E_OK (PRS_SOMEIP_00058).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}，其返回码为 E_OK（PRS_SOMEIP_00058）。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to {} with interface version {}, but version {} is offered (PRS_SOMEIP_00053).</source>
        <translation>{0}：{1} 向 {3} 发送了 {2}，其接口版本为 {4}，而提供的是版本 {5}（PRS_SOMEIP_00053）。</translation>
    </message>
    <message>
        <source>{}: {} from {} cannot be reassembled.</source>
        <translation>{0}：来自 {2} 的 {1}无法重组。</translation>
    </message>
    <message>
        <source>The first one has session id {}.</source>
        <translation>第一条的会话 ID 为 {}。</translation>
    </message>
    <message>
        <source>It has session id {}.</source>
        <translation>其会话 ID 为 {}。</translation>
    </message>
    <message>
        <source>That message lacks bytes {}.</source>
        <translation>该报文缺少字节 {}。</translation>
    </message>
    <message>
        <source>Its segments disagree on bytes {}.</source>
        <translation>其各分段在字节 {} 上不一致。</translation>
    </message>
    <message>
        <source>{}: {} from {} to {} never arrived.</source>
        <translation>{0}：从 {2} 发往 {3} 的 {1}从未到达。</translation>
    </message>
    <message>
        <source>The sender uses one session counter for all its events.</source>
        <translation>发送方的所有事件共用一个会话计数器。</translation>
    </message>
    <message>
        <source>The capture lacks session id {}.</source>
        <translation>抓包缺少会话 ID {}。</translation>
    </message>
    <message>
        <source>The capture lacks session ids {}.</source>
        <translation>抓包缺少会话 ID {}。</translation>
    </message>
    <message>
        <source>{}: the events from {} to {} paused, although their cycle is {}.</source>
        <translation>{}：从 {} 发往 {} 的事件出现暂停，而其周期为 {}。</translation>
    </message>
    <message>
        <source>The events have no session ids, so they may also have been lost.</source>
        <translation>这些事件没有会话 ID，因此也可能是丢失了。</translation>
    </message>
    <message>
        <source>{}: the E2E check of profile {} fails for {} from {}.</source>
        <translation>{0}：来自 {3} 的 {2}未通过 Profile {1} 的 E2E 校验。</translation>
    </message>
    <message>
        <source>In the first such message, {}.</source>
        <translation>在第一条这样的报文中，{}。</translation>
    </message>
    <message>
        <source>In the first such message, the counter repeats {}.</source>
        <translation>在第一条这样的报文中，计数器重复了 {}。</translation>
    </message>
    <message>
        <source>In the first such message, the counter jumps from {} to {}.</source>
        <translation>在第一条这样的报文中，计数器从 {} 跳到 {}。</translation>
    </message>
    <message>
        <source>{}: the definition in {} does not fit {} from {}.</source>
        <translation>{0}：{1} 中的定义与来自 {3} 的 {2}不符。</translation>
    </message>
    <message>
        <source>That definition is for another major version.</source>
        <translation>该定义对应另一个主版本。</translation>
    </message>
    <message>
        <source>It would fit {}.</source>
        <translation>若{}，则可以相符。</translation>
    </message>
    <message>
        <source>The capture holds no multicast, and Offers are renewed by multicast.</source>
        <translation>抓包中没有组播，而 Offer 是通过组播续期的。</translation>
    </message>
    <message>
        <source>The capture holds nothing from that address, so it may miss this direction.</source>
        <translation>抓包中没有来自该地址的任何报文，因此可能漏掉了这个方向。</translation>
    </message>
    <message>
        <source>The capture may miss the direction of the requests.</source>
        <translation>抓包可能漏掉了请求所在的方向。</translation>
    </message>
    <message>
        <source>The event has no cycle that confirms the loss, and other events may have used these ids.</source>
        <translation>该事件没有可以证实丢失的周期，而且其他事件可能用过这些 ID。</translation>
    </message>
    <message>
        <source>TCP loses nothing, so the sender dropped the events or the capture missed them.</source>
        <translation>TCP 不会丢失数据，因此是发送方丢弃了这些事件，或抓包漏掉了它们。</translation>
    </message>
    <message>
        <source>The missing segments may have been sent before or after the capture.</source>
        <translation>缺少的分段可能是在抓包之前或之后发送的。</translation>
    </message>
    <message>
        <source>Looks for {}</source>
        <translation>查找 {}</translation>
    </message>
    <message>
        <source>Eventgroup {}</source>
        <translation>事件组 {}</translation>
    </message>
    <message>
        <source>Subscriber {}</source>
        <translation>订阅者 {}</translation>
    </message>
    <message>
        <source>Event {}</source>
        <translation>事件 {}</translation>
    </message>
    <message>
        <source>Method {}</source>
        <translation>方法 {}</translation>
    </message>
    <message>
        <source>A DDS reader is stalled if it makes no progress for</source>
        <translation>DDS 读者没有进展超过此时长即视为停滞</translation>
    </message>
    <message>
        <source>A Subscribe is unanswered if an Offer follows it after at least</source>
        <translation>Subscribe 之后至少经过此时长又出现 Offer，即视为无应答</translation>
    </message>
    <message>
        <source>A pause of a cyclic event is not a stall if it is shorter than</source>
        <translation>周期事件的暂停短于此时长时不算中断</translation>
    </message>
    <message>
        <source>{}: {}</source>
        <translation>{}：{}</translation>
    </message>
    <message>
        <source>{} must be above 0 and at most 24 h</source>
        <translation>{} 必须大于 0 且不超过 24 h</translation>
    </message>
    <message>
        <source>{} must be above 0</source>
        <translation>{} 必须大于 0</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a threshold such as late_response=500ms; the names are {}</source>
        <translation>“{}”不是 late_response=500ms 这样的阈值；可用的名称有 {}</translation>
    </message>
    <message>
        <source>no object starts where the last one ends</source>
        <translation>上一个对象结束的位置没有新对象开始</translation>
    </message>
    <message>
        <source>an object claims {} bytes, and the limit is {}</source>
        <translation>某个对象声称有 {} 字节，而上限为 {}</translation>
    </message>
    <message>
        <source>the BLF file is damaged after {}: {}</source>
        <translation>BLF 文件在 {}之后损坏：{}</translation>
    </message>
    <message>
        <source>a container is shorter than its header</source>
        <translation>某个容器比它的头部还短</translation>
    </message>
    <message>
        <source>a container has the unknown compression {}</source>
        <translation>某个容器使用未知的压缩方式 {}</translation>
    </message>
    <message>
        <source>a container claims {} bytes, and the limit is {}</source>
        <translation>某个容器声称有 {} 字节，而上限为 {}</translation>
    </message>
    <message>
        <source>a container cannot be unpacked</source>
        <translation>某个容器无法解压</translation>
    </message>
    <message>
        <source>an Ethernet frame is longer than its object</source>
        <translation>某个以太网帧比它所在的对象还长</translation>
    </message>
    <message>
        <source>the file has only {}, which is too short for a capture</source>
        <translation>文件只有 {}，太短，不可能是抓包</translation>
    </message>
    <message>
        <source>this is not a pcap, pcapng or BLF capture: it starts with {} (&quot;{}&quot;)</source>
        <translation>这不是 pcap、pcapng 或 BLF 抓包：它以 {}（“{}”）开头</translation>
    </message>
    <message>
        <source>{}</source>
        <translation>{}</translation>
    </message>
    <message>
        <source>the file cannot be read at byte {}</source>
        <translation>无法在字节 {} 处读取文件</translation>
    </message>
    <message>
        <source>the file is cut short: the record at byte {} needs {}, but only {} are left</source>
        <translation>文件被截断：字节 {} 处的记录需要 {}，但只剩 {}</translation>
    </message>
    <message>
        <source>the compressed data is cut short</source>
        <translation>压缩数据被截断</translation>
    </message>
    <message>
        <source>the file unpacks to more than {} times its size; if you trust it, unpack it first</source>
        <translation>文件解压后超过其大小的 {} 倍；如果你信任它，请先自行解压</translation>
    </message>
    <message>
        <source>a frame claims {} bytes, and the limit is {}</source>
        <translation>某一帧声称有 {} 字节，而上限为 {}</translation>
    </message>
    <message>
        <source>there are only zeros where a frame should start</source>
        <translation>应当是帧开头的位置只有零</translation>
    </message>
    <message>
        <source>a section header has no byte-order mark</source>
        <translation>某个节头没有字节序标记</translation>
    </message>
    <message>
        <source>a block claims {} bytes, not a multiple of 4 from 12 to {}</source>
        <translation>某个块声称有 {} 字节，不是 12 到 {} 之间的 4 的倍数</translation>
    </message>
    <message>
        <source>a block gives its length as {} at its start and {} at its end</source>
        <translation>某个块在开头给出的长度为 {}，在结尾给出的为 {}</translation>
    </message>
    <message>
        <source>a section header is too short</source>
        <translation>某个节头太短</translation>
    </message>
    <message>
        <source>a section has pcapng version {}, and only 1 is known</source>
        <translation>某一节的 pcapng 版本为 {}，而只支持版本 1</translation>
    </message>
    <message>
        <source>an interface description is too short</source>
        <translation>某个接口描述太短</translation>
    </message>
    <message>
        <source>a packet block is too short</source>
        <translation>某个数据包块太短</translation>
    </message>
    <message>
        <source>a frame names interface {}, which its section does not describe</source>
        <translation>某一帧引用了接口 {}，但它所在的节没有描述该接口</translation>
    </message>
    <message>
        <source>a frame claims {} bytes, more than its block or the limit of {}</source>
        <translation>某一帧声称有 {} 字节，超过了它所在的块或上限 {}</translation>
    </message>
    <message>
        <source>a simple packet block is too short, or comes before any interface</source>
        <translation>某个简单数据包块太短，或出现在任何接口之前</translation>
    </message>
    <message>
        <source>{}: a pipe cannot be merged with files</source>
        <translation>{}：管道不能与文件合并</translation>
    </message>
    <message>
        <source>the file has changed on disk since it was opened</source>
        <translation>文件在打开之后已在磁盘上被改动</translation>
    </message>
    <message>
        <source>the capture on disk cannot be read</source>
        <translation>无法读取磁盘上的抓包</translation>
    </message>
    <message>
        <source>other instances</source>
        <translation>其他实例</translation>
    </message>
    <message>
        <source>Acknowledged by {}</source>
        <translation>{} 已确认</translation>
    </message>
    <message>
        <source>Payload, {}</source>
        <translation>载荷，{}</translation>
    </message>
    <message>
        <source>DATA</source>
        <translation>DATA</translation>
    </message>
    <message>
        <source>GAP</source>
        <translation>GAP</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Find</translation>
    </message>
    <message>
        <source>Offer</source>
        <translation>Offer</translation>
    </message>
    <message>
        <source>StopOffer</source>
        <translation>StopOffer</translation>
    </message>
    <message>
        <source>Subscribe</source>
        <translation>Subscribe</translation>
    </message>
    <message>
        <source>StopSubscribe</source>
        <translation>StopSubscribe</translation>
    </message>
    <message>
        <source>Ack</source>
        <translation>Ack</translation>
    </message>
    <message>
        <source>Nack</source>
        <translation>Nack</translation>
    </message>
    <message>
        <source>{}: empty</source>
        <translation>{}：空</translation>
    </message>
    <message>
        <source>{}: up to sample {}</source>
        <translation>{}：直到样本 {}</translation>
    </message>
    <message>
        <source>{}: session ids {}–{}</source>
        <translation>{}：会话 ID {}–{}</translation>
    </message>
    <message>
        <source>{}: session id {}</source>
        <translation>{}：会话 ID {}</translation>
    </message>
    <message>
        <source>{}: samples {}–{}</source>
        <translation>{}：样本 {}–{}</translation>
    </message>
    <message>
        <source>{}: sample {}</source>
        <translation>{}：样本 {}</translation>
    </message>
    <message>
        <source>{}, {} after the previous one</source>
        <translation>{}，距上一个 {}</translation>
    </message>
    <message>
        <source>{}, {} after the request</source>
        <translation>{}，距请求 {}</translation>
    </message>
    <message>
        <source>{}, {} after its timestamp</source>
        <translation>{}，距其时间戳 {}</translation>
    </message>
    <message>
        <source>Reader: {}</source>
        <translation>读者：{}</translation>
    </message>
    <message>
        <source>At {} s, frame {}</source>
        <translation>{} s 处，第 {} 帧</translation>
    </message>
    <message>
        <source>At {} s</source>
        <translation>{} s 处</translation>
    </message>
    <message>
        <source>One of {} events here; zoom in to see each</source>
        <translation>此处 {} 个事件之一；放大可逐个查看</translation>
    </message>
    <message>
        <source>The name of the peer. The default is the latest peer that supports this step</source>
        <translation>对端的名称。默认为支持此步骤的最近一个对端</translation>
    </message>
    <message>
        <source>The name by which later steps refer to this peer</source>
        <translation>后续步骤引用此对端时使用的名称</translation>
    </message>
    <message>
        <source>The network interface that the peer uses</source>
        <translation>对端使用的网络接口</translation>
    </message>
    <message>
        <source>How many seconds the peer&apos;s SD entries stay valid</source>
        <translation>对端的 SD 条目保持有效的秒数</translation>
    </message>
    <message>
        <source>The delay before the first SD message</source>
        <translation>第一条 SD 报文之前的延迟</translation>
    </message>
    <message>
        <source>How often the first SD message is repeated. The delay doubles each time</source>
        <translation>第一条 SD 报文的重复次数。延迟每次加倍</translation>
    </message>
    <message>
        <source>The delay before the first repetition</source>
        <translation>第一次重复之前的延迟</translation>
    </message>
    <message>
        <source>The payload as values of its definition, as in {speed: 30} or {speed: {count: 1}}</source>
        <translation>按定义以数值给出的载荷，例如 {speed: 30} 或 {speed: {count: 1}}</translation>
    </message>
    <message>
        <source>The payload as bytes, in hex or as in {fill: count, size: 3000}</source>
        <translation>以字节给出的载荷，使用十六进制或 {fill: count, size: 3000} 这样的写法</translation>
    </message>
    <message>
        <source>Fields of the E2E header, as in {counter: {count: 1}}</source>
        <translation>E2E 头部的字段，例如 {counter: {count: 1}}</translation>
    </message>
    <message>
        <source>The name of the topic</source>
        <translation>主题的名称</translation>
    </message>
    <message>
        <source>The name of the type. A reader without one uses the type of the first writer</source>
        <translation>类型的名称。未指定类型的读者使用第一个写者的类型</translation>
    </message>
    <message>
        <source>Whether the topic has a key. The default comes from the type</source>
        <translation>主题是否有键。默认值取自类型</translation>
    </message>
    <message>
        <source>The default is reliable. A reader without a type follows the writer</source>
        <translation>默认为 reliable。未指定类型的读者跟随写者</translation>
    </message>
    <message>
        <source>Whether readers that join late get earlier samples</source>
        <translation>后加入的读者是否获得先前的样本</translation>
    </message>
    <message>
        <source>The names of the partitions, separated by commas</source>
        <translation>分区的名称，以逗号分隔</translation>
    </message>
    <message>
        <source>The longest time allowed between two samples</source>
        <translation>两个样本之间允许的最长时间</translation>
    </message>
    <message>
        <source>The acceptable delay from writer to reader</source>
        <translation>从写者到读者可接受的延迟</translation>
    </message>
    <message>
        <source>How the writer&apos;s liveliness is asserted</source>
        <translation>写者声明活跃性的方式</translation>
    </message>
    <message>
        <source>The longest time allowed between two assertions of liveliness</source>
        <translation>两次活跃性声明之间允许的最长时间</translation>
    </message>
    <message>
        <source>The default is shared. A reader without a type follows the writer</source>
        <translation>默认为 shared。未指定类型的读者跟随写者</translation>
    </message>
    <message>
        <source>The ownership strength of an exclusive writer</source>
        <translation>独占写者的所有权强度</translation>
    </message>
    <message>
        <source>Which timestamp decides the order of samples</source>
        <translation>由哪个时间戳决定样本的顺序</translation>
    </message>
    <message>
        <source>The entity id of the endpoint</source>
        <translation>端点的实体 ID</translation>
    </message>
    <message>
        <source>More parameters for the endpoint&apos;s announcement, as in [PID_USER_DATA: 0102]</source>
        <translation>端点通告中的更多参数，例如 [PID_USER_DATA: 0102]</translation>
    </message>
    <message>
        <source>The service&apos;s id, or its name in the definitions</source>
        <translation>服务的 ID，或它在定义中的名称</translation>
    </message>
    <message>
        <source>The eventgroup&apos;s id or name</source>
        <translation>事件组的 ID 或名称</translation>
    </message>
    <message>
        <source>The interface version. The default is the definition&apos;s, or 1</source>
        <translation>接口版本。默认为定义中的版本，否则为 1</translation>
    </message>
    <message>
        <source>The server&apos;s UDP port</source>
        <translation>服务端的 UDP 端口</translation>
    </message>
    <message>
        <source>The server&apos;s TCP port</source>
        <translation>服务端的 TCP 端口</translation>
    </message>
    <message>
        <source>The multicast group and port to which events are sent</source>
        <translation>事件发往的组播组和端口</translation>
    </message>
    <message>
        <source>The time between two cyclic Offers</source>
        <translation>两个周期性 Offer 之间的时间</translation>
    </message>
    <message>
        <source>The method&apos;s id or name</source>
        <translation>方法的 ID 或名称</translation>
    </message>
    <message>
        <source>Answer with an ERROR that has this return code</source>
        <translation>以带有此返回码的 ERROR 应答</translation>
    </message>
    <message>
        <source>The delay before the answer</source>
        <translation>应答之前的延迟</translation>
    </message>
    <message>
        <source>The event&apos;s id or name</source>
        <translation>事件的 ID 或名称</translation>
    </message>
    <message>
        <source>Keep sending the event with this period</source>
        <translation>以此周期持续发送该事件</translation>
    </message>
    <message>
        <source>Whether a new subscriber gets the current value. The default comes from the definition</source>
        <translation>新订阅者是否获得当前值。默认值取自定义</translation>
    </message>
    <message>
        <source>The method id of the field&apos;s getter</source>
        <translation>字段 getter 的方法 ID</translation>
    </message>
    <message>
        <source>The method id of the field&apos;s setter</source>
        <translation>字段 setter 的方法 ID</translation>
    </message>
    <message>
        <source>The eventgroups that clients may subscribe to from now on. A new server accepts all</source>
        <translation>客户端从现在起可以订阅的事件组。新的服务端全部接受</translation>
    </message>
    <message>
        <source>The instance that the client looks for</source>
        <translation>客户端查找的实例</translation>
    </message>
    <message>
        <source>The interface version that the client looks for</source>
        <translation>客户端查找的接口版本</translation>
    </message>
    <message>
        <source>The transport. By default the client tries UDP, then both, then TCP</source>
        <translation>传输协议。默认情况下客户端先试 UDP，再试两者，最后试 TCP</translation>
    </message>
    <message>
        <source>The client id in requests</source>
        <translation>请求中的客户端 ID</translation>
    </message>
    <message>
        <source>The client&apos;s UDP port. With 0, the system chooses one</source>
        <translation>客户端的 UDP 端口。为 0 时由系统选择</translation>
    </message>
    <message>
        <source>The address and port of a server to call without service discovery</source>
        <translation>不经服务发现直接调用的服务端的地址和端口</translation>
    </message>
    <message>
        <source>The method&apos;s id or name. For a field named fan, write: get fan, or: set fan</source>
        <translation>方法的 ID 或名称。对于名为 fan 的字段，写作 get fan 或 set fan</translation>
    </message>
    <message>
        <source>How long to wait for the Offer, and then how long for the answer</source>
        <translation>等待 Offer 的时长，以及随后等待应答的时长</translation>
    </message>
    <message>
        <source>Whether the method has no answer. The default comes from the definition</source>
        <translation>该方法是否没有应答。默认值取自定义</translation>
    </message>
    <message>
        <source>The lease duration, after which others treat a silent participant as gone</source>
        <translation>租约时长，超过后其他参与者认为静默的参与者已离开</translation>
    </message>
    <message>
        <source>The GUID prefix in hex. The default is a random one</source>
        <translation>十六进制的 GUID 前缀。默认为随机值</translation>
    </message>
    <message>
        <source>Hosts that get the participant&apos;s announcement by unicast, separated by commas</source>
        <translation>通过单播接收该参与者通告的主机，以逗号分隔</translation>
    </message>
    <message>
        <source>Samples with more bytes than this are sent as DATA_FRAGs</source>
        <translation>超过此字节数的样本以 DATA_FRAG 发送</translation>
    </message>
    <message>
        <source>The sample as values of its type, as in {speed: 30} or {speed: {count: 1}}</source>
        <translation>按类型以数值给出的样本，例如 {speed: 30} 或 {speed: {count: 1}}</translation>
    </message>
    <message>
        <source>The sample as bytes, starting with the encapsulation header</source>
        <translation>以字节给出的样本，从封装头开始</translation>
    </message>
    <message>
        <source>The topic to publish on. The default is that of the latest writer</source>
        <translation>要发布的主题。默认为最近一个写者的主题</translation>
    </message>
    <message>
        <source>Keep publishing with this period</source>
        <translation>以此周期持续发布</translation>
    </message>
    <message>
        <source>The encapsulation, such as CDR_BE. The default follows the writer&apos;s representation</source>
        <translation>封装方式，例如 CDR_BE。默认跟随写者的数据表示</translation>
    </message>
    <message>
        <source>The state of the instance after this sample</source>
        <translation>此样本之后实例的状态</translation>
    </message>
    <message>
        <source>Let the step pass even if it never affects a message</source>
        <translation>即使此步骤从未影响任何报文，也让它通过</translation>
    </message>
    <message>
        <source>Inject a fault</source>
        <translation>注入故障</translation>
    </message>
    <message>
        <source>A display filter that selects the messages. By default all messages match</source>
        <translation>用于选择报文的显示过滤器。默认匹配所有报文</translation>
    </message>
    <message>
        <source>How many matching messages pass unchanged before the fault starts</source>
        <translation>故障开始之前原样放行的匹配报文数</translation>
    </message>
    <message>
        <source>How many messages the fault is applied to</source>
        <translation>故障作用的报文数</translation>
    </message>
    <message>
        <source>With 10, the fault is applied to one matching message in ten, at random</source>
        <translation>设为 10 时，故障随机作用于十分之一的匹配报文</translation>
    </message>
    <message>
        <source>New values for fields, as in {someip.length: +10}</source>
        <translation>字段的新值，例如 {someip.length: +10}</translation>
    </message>
    <message>
        <source>Drop the messages</source>
        <translation>丢弃这些报文</translation>
    </message>
    <message>
        <source>Send the messages this much later</source>
        <translation>将这些报文推迟此时长发送</translation>
    </message>
    <message>
        <source>Send each message this many times</source>
        <translation>每条报文发送的次数</translation>
    </message>
    <message>
        <source>Hold each message back until the next matching one has been sent</source>
        <translation>扣留每条报文，直到下一条匹配的报文发出</translation>
    </message>
    <message>
        <source>Withhold acknowledgements or repairs</source>
        <translation>扣留确认或重传</translation>
    </message>
    <message>
        <source>What the participant stops sending for user data</source>
        <translation>参与者针对用户数据停止发送的内容</translation>
    </message>
    <message>
        <source>Stop sending and receiving</source>
        <translation>停止发送和接收</translation>
    </message>
    <message>
        <source>Clear all faults</source>
        <translation>清除所有故障</translation>
    </message>
    <message>
        <source>Leave the network</source>
        <translation>离开网络</translation>
    </message>
    <message>
        <source>How long to wait, as in 2s</source>
        <translation>等待的时长，例如 2s</translation>
    </message>
    <message>
        <source>For a client: offered, subscribed or refused. For a server: subscribed or called. For a participant: discovered, matched or acknowledged. For any peer: received</source>
        <translation>客户端：offered、subscribed 或 refused。服务端：subscribed 或 called。参与者：discovered、matched 或 acknowledged。任意对端：received</translation>
    </message>
    <message>
        <source>How many subscriptions, calls, matched endpoints or messages are needed</source>
        <translation>需要的订阅、调用、已匹配端点或报文的数量</translation>
    </message>
    <message>
        <source>The step fails if the state is not reached within this time</source>
        <translation>若在此时间内未达到该状态，则步骤失败</translation>
    </message>
    <message>
        <source>A display filter that the message must match</source>
        <translation>报文必须匹配的显示过滤器</translation>
    </message>
    <message>
        <source>How long to wait for the message</source>
        <translation>等待报文的时长</translation>
    </message>
    <message>
        <source>How many messages must match</source>
        <translation>必须匹配的报文数</translation>
    </message>
    <message>
        <source>Reverse the check: the step fails if a message matches</source>
        <translation>反转检查：若有报文匹配，则步骤失败</translation>
    </message>
    <message>
        <source>Variables to set from the message&apos;s fields, as in {id: someip.sessionid}</source>
        <translation>用报文字段设置的变量，例如 {id: someip.sessionid}</translation>
    </message>
    <message>
        <source>How many of the steps before this one are repeated</source>
        <translation>重复此步骤之前的多少个步骤</translation>
    </message>
    <message>
        <source>How often those steps run in total, including the first time</source>
        <translation>这些步骤总共运行的次数，包括第一次</translation>
    </message>
    <message>
        <source>this setting takes a single value, not a list or a map</source>
        <translation>此设置只接受单个值，不接受列表或映射</translation>
    </message>
    <message>
        <source>line {}: {}</source>
        <translation>第 {} 行：{}</translation>
    </message>
    <message>
        <source>the definition describes no arguments for message 0x{:04x} of service 0x{:04x}</source>
        <translation>定义中没有描述服务 0x{1:04x} 的报文 0x{0:04x} 的参数</translation>
    </message>
    <message>
        <source>Not described yet, {}:</source>
        <translation>尚未描述，{}：</translation>
    </message>
    <message>
        <source>the message has {}, but the composer takes at most {}</source>
        <translation>报文有 {}，而编辑器最多接受 {}</translation>
    </message>
    <message>
        <source>the message has more than {}, which is the most that the composer takes</source>
        <translation>报文超过了 {}，这是编辑器的上限</translation>
    </message>
    <message>
        <source>Byte {}: {}</source>
        <translation>字节 {}：{}</translation>
    </message>
    <message>
        <source>there is no RTPS or SOME/IP message to extract</source>
        <translation>没有可提取的 RTPS 或 SOME/IP 报文</translation>
    </message>
    <message>
        <source>a scenario holds at most {}; use a filter to choose fewer messages</source>
        <translation>一个场景最多容纳 {}；请用过滤器选择更少的报文</translation>
    </message>
    <message>
        <source>Frame {}: {}</source>
        <translation>第 {} 帧：{}</translation>
    </message>
    <message>
        <source>the extraction was cancelled</source>
        <translation>已取消提取</translation>
    </message>
    <message>
        <source>{} needs exactly {}</source>
        <translation>{} 需要正好 {}</translation>
    </message>
    <message>
        <source>a field varies in one way only; give just one of count, list, random, now or a variable</source>
        <translation>一个字段只能以一种方式变化；请只给出 count、list、random、now 或变量中的一个</translation>
    </message>
    <message>
        <source>{} cannot vary in this way</source>
        <translation>{} 不能以这种方式变化</translation>
    </message>
    <message>
        <source>there are no bytes to vary; also give a value or a fill, as in {{random: 1, fill: 00, size: 8}}</source>
        <translation>没有可变化的字节；请同时给出值或填充，例如 {{random: 1, fill: 00, size: 8}}</translation>
    </message>
    <message>
        <source>the range is empty, because &quot;from&quot; is greater than &quot;to&quot;</source>
        <translation>范围为空，因为“from”大于“to”</translation>
    </message>
    <message>
        <source>the list is empty; give at least one value</source>
        <translation>列表为空；请至少给出一个值</translation>
    </message>
    <message>
        <source>a fill needs a size: {}</source>
        <translation>填充需要大小：{}</translation>
    </message>
    <message>
        <source>a fill is either hex bytes, such as &quot;ff 00&quot;, or the word &quot;count&quot;</source>
        <translation>填充是十六进制字节（例如“ff 00”）或单词“count”</translation>
    </message>
    <message>
        <source>IP fragments need an IP header, and a size that is a multiple of 8</source>
        <translation>IP 分片需要 IP 头部，且大小须为 8 的倍数</translation>
    </message>
    <message>
        <source>give keys and values here, as in {{key: value}}</source>
        <translation>请在此给出键和值，例如 {{key: value}}</translation>
    </message>
    <message>
        <source>this item cannot be sent, because the message is cut off before it</source>
        <translation>此项无法发送，因为报文在它之前已被截断</translation>
    </message>
    <message>
        <source>Some fields exist only with a certain flag, message type or definition file</source>
        <translation>有些字段只在特定的标志、报文类型或定义文件下才存在</translation>
    </message>
    <message>
        <source>a message has at most {}</source>
        <translation>一条报文最多 {}</translation>
    </message>
    <message>
        <source>give the kind of the item with its fields under it, as in &quot;- HEARTBEAT: {{count: 1}}&quot;</source>
        <translation>请给出该项的种类，并把字段写在其下，例如“- HEARTBEAT: {{count: 1}}”</translation>
    </message>
    <message>
        <source>this message cannot be written by field name: {}</source>
        <translation>此报文无法按字段名写出：{}</translation>
    </message>
    <message>
        <source>this message cannot be written by field name; reset the fields that vary</source>
        <translation>此报文无法按字段名写出；请重置会变化的字段</translation>
    </message>
    <message>
        <source>the dump has a gap at &quot;{}&quot;</source>
        <translation>转储在“{}”处有缺口</translation>
    </message>
    <message>
        <source>the composer takes at most {}</source>
        <translation>编辑器最多接受 {}</translation>
    </message>
    <message>
        <source>the pasted text has no bytes</source>
        <translation>粘贴的文本中没有字节</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a pair of addresses such as 192.0.2.1=127.0.0.1</source>
        <translation>“{}”不是 192.0.2.1=127.0.0.1 这样的地址对</translation>
    </message>
    <message>
        <source>only a DATA with a payload can be split into DATA_FRAGs</source>
        <translation>只有带载荷的 DATA 才能拆分为 DATA_FRAG</translation>
    </message>
    <message>
        <source>the DATA is incomplete, so it cannot be split</source>
        <translation>该 DATA 不完整，无法拆分</translation>
    </message>
    <message>
        <source>the capture describes several versions of {}; export them as IDL, and add that file</source>
        <translation>抓包描述了 {} 的多个版本；请将它们导出为 IDL，并添加该文件</translation>
    </message>
    <message>
        <source>the scenario&apos;s samples use two different types that are both named {}</source>
        <translation>场景中的样本使用了两个不同但都名为 {} 的类型</translation>
    </message>
    <message>
        <source>there is no piece {}; the pieces are numbered from 1 to {}</source>
        <translation>没有第 {} 段；各段的编号为 1 到 {}</translation>
    </message>
    <message>
        <source>line {}</source>
        <translation>第 {} 行</translation>
    </message>
    <message>
        <source>step {}</source>
        <translation>步骤 {}</translation>
    </message>
    <message>
        <source>with its variables replaced, the text is larger than the limit of {} MB</source>
        <translation>替换变量之后，文本超过了 {} MB 的上限</translation>
    </message>
    <message>
        <source>a pause must be between 0 and 10,000 hours</source>
        <translation>暂停必须在 0 到 10,000 小时之间</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number of repetitions; give 1 or more, or the word &quot;forever&quot;</source>
        <translation>“{}”不是重复次数；请给出 1 或更大的数，或单词“forever”</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a speed from 0.001 to 1000000</source>
        <translation>“{}”不是 0.001 到 1000000 之间的速度</translation>
    </message>
    <message>
        <source>line 1: this is not a scenario; a scenario file starts with &quot;reprowire: {}&quot;</source>
        <translation>第 1 行：这不是场景；场景文件以“reprowire: {}”开头</translation>
    </message>
    <message>
        <source>this release reads version {} of the format, not {}</source>
        <translation>此版本读取的格式版本是 {}，而不是 {}</translation>
    </message>
    <message>
        <source>the scenario has no variable named {}</source>
        <translation>场景中没有名为 {} 的变量</translation>
    </message>
    <message>
        <source>a scenario has at most {}</source>
        <translation>一个场景最多有 {}</translation>
    </message>
    <message>
        <source>line {} of the IDL: {}</source>
        <translation>IDL 的第 {} 行：{}</translation>
    </message>
    <message>
        <source>give the size of a piece, as in {{size: 1392}}</source>
        <translation>请给出每段的大小，例如 {{size: 1392}}</translation>
    </message>
    <message>
        <source>The valid keys depend on the kind of link</source>
        <translation>有效的键取决于链路的种类</translation>
    </message>
    <message>
        <source>a link needs exactly one of the keys udp, tcp_client, tcp_server and raw</source>
        <translation>链路需要 udp、tcp_client、tcp_server 和 raw 中的正好一个键</translation>
    </message>
    <message>
        <source>another link has the same name</source>
        <translation>另一条链路使用了相同的名称</translation>
    </message>
    <message>
        <source>Each step has exactly one key, such as send or wait</source>
        <translation>每个步骤正好有一个键，例如 send 或 wait</translation>
    </message>
    <message>
        <source>a send step needs exactly one of the keys rtps, someip and bytes</source>
        <translation>send 步骤需要 rtps、someip 和 bytes 中的正好一个键</translation>
    </message>
    <message>
        <source>the scenario has several links, so this step must name one, as in &quot;via: {}&quot;</source>
        <translation>场景有多条链路，因此此步骤必须指定一条，例如“via: {}”</translation>
    </message>
    <message>
        <source>there is no such link; the nearest is {}</source>
        <translation>没有这条链路；最接近的是 {}</translation>
    </message>
    <message>
        <source>there is no link or peer named {}</source>
        <translation>没有名为 {} 的链路或对端</translation>
    </message>
    <message>
        <source>link {}: {}</source>
        <translation>链路 {}：{}</translation>
    </message>
    <message>
        <source>step {}: {}</source>
        <translation>步骤 {}：{}</translation>
    </message>
    <message>
        <source>the file would have {}, but a scenario of more than {} cannot be opened again</source>
        <translation>文件将有 {}，但超过 {}的场景无法再次打开</translation>
    </message>
    <message>
        <source>only one whole message of a known type can be split into TP segments</source>
        <translation>只有一条完整且类型已知的报文才能拆分为 TP 分段</translation>
    </message>
    <message>
        <source>the {} step needs the setting &quot;{}&quot;. {}</source>
        <translation>{} 步骤需要设置“{}”。{}</translation>
    </message>
    <message>
        <source>writer of {}</source>
        <translation>{} 的写者</translation>
    </message>
    <message>
        <source>reader of {}</source>
        <translation>{} 的读者</translation>
    </message>
    <message>
        <source>writer of {} in {}</source>
        <translation>{1} 中 {0} 的写者</translation>
    </message>
    <message>
        <source>reader of {} in {}</source>
        <translation>{1} 中 {0} 的读者</translation>
    </message>
    <message>
        <source>only a field has a value to change</source>
        <translation>只有字段才有可修改的值</translation>
    </message>
    <message>
        <source>the message has no field {}</source>
        <translation>报文没有字段 {}</translation>
    </message>
    <message>
        <source>Payload value</source>
        <translation>载荷值</translation>
    </message>
    <message>
        <source>this is not a regular expression: {}</source>
        <translation>这不是正则表达式：{}</translation>
    </message>
    <message>
        <source>this is not an operator; use ==, !=, &lt;, &gt;, contains, matches or in, and join tests with &quot;and&quot; or &quot;or&quot;</source>
        <translation>这不是运算符；请使用 ==、!=、&lt;、&gt;、contains、matches 或 in，并用“and”或“or”连接条件</translation>
    </message>
    <message>
        <source>{} takes text or bytes, and this field is a number</source>
        <translation>{} 需要文本或字节，而此字段是数字</translation>
    </message>
    <message>
        <source>a payload value can be compared only with a constant or with another payload value</source>
        <translation>载荷值只能与常量或另一个载荷值比较</translation>
    </message>
    <message>
        <source>a number cannot be compared with text or bytes</source>
        <translation>数字不能与文本或字节比较</translation>
    </message>
    <message>
        <source>{} is a number, and &quot;{}&quot; is not</source>
        <translation>{} 是数字，而“{}”不是</translation>
    </message>
    <message>
        <source>{} has no value named &quot;{}&quot;; did you mean {}?</source>
        <translation>{} 没有名为“{}”的值；你是指 {} 吗？</translation>
    </message>
    <message>
        <source>the regular expression &quot;{}&quot; reached its limit of steps or memory on a value of {}; simplify it, for example by removing nested repeats</source>
        <translation>正则表达式“{}”在 {} 的某个值上达到了步数或内存上限；请简化它，例如去掉嵌套的重复</translation>
    </message>
    <message>
        <source>frame {} could not be tested: {}</source>
        <translation>无法检查第 {} 帧：{}</translation>
    </message>
    <message>
        <source>a slice is [start:length], [first-last], [start:] or [index]</source>
        <translation>切片的写法是 [start:length]、[first-last]、[start:] 或 [index]</translation>
    </message>
    <message>
        <source>the functions are len, count, lower and upper</source>
        <translation>可用的函数有 len、count、lower 和 upper</translation>
    </message>
    <message>
        <source>{} takes text or bytes</source>
        <translation>{} 需要文本或字节</translation>
    </message>
    <message>
        <source>a field is needed here, as in: topic == &quot;text&quot; or frame contains &quot;text&quot;</source>
        <translation>此处需要字段，例如：topic == &quot;text&quot; 或 frame contains &quot;text&quot;</translation>
    </message>
    <message>
        <source>only text, bytes and addresses have slices; for the bits of a number use &amp;</source>
        <translation>只有文本、字节和地址可以切片；要取数字的位，请使用 &amp;</translation>
    </message>
    <message>
        <source>&amp; takes a number, or a slice of at most 8 bytes</source>
        <translation>&amp; 需要数字，或最多 8 字节的切片</translation>
    </message>
    <message>
        <source>{}; put text in double quotes</source>
        <translation>{}；请把文本放在双引号中</translation>
    </message>
    <message>
        <source>a value is missing here</source>
        <translation>此处缺少值</translation>
    </message>
    <message>
        <source>a field or a comparison is missing here</source>
        <translation>此处缺少字段或比较</translation>
    </message>
    <message>
        <source>the closing quote is missing</source>
        <translation>缺少右引号</translation>
    </message>
    <message>
        <source>a closing parenthesis is missing here</source>
        <translation>此处缺少右圆括号</translation>
    </message>
    <message>
        <source>the closing bracket is missing</source>
        <translation>缺少右方括号</translation>
    </message>
    <message>
        <source>a set such as {1, 2, 5..9} is missing here</source>
        <translation>此处缺少 {1, 2, 5..9} 这样的集合</translation>
    </message>
    <message>
        <source>a closing brace is missing here</source>
        <translation>此处缺少右花括号</translation>
    </message>
    <message>
        <source>this was not expected: compare with ==, put text in double quotes, and join tests with &quot;and&quot; or &quot;or&quot;</source>
        <translation>此处不应出现这个内容：请用 == 比较，把文本放在双引号中，并用“and”或“or”连接条件</translation>
    </message>
    <message>
        <source>a filter may have at most {} characters</source>
        <translation>过滤器最多可以有 {} 个字符</translation>
    </message>
    <message>
        <source>parentheses may nest at most {} deep</source>
        <translation>圆括号最多可以嵌套 {} 层</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a rule such as udp.port==30490,someip; the protocol is {} or none</source>
        <translation>“{}”不是 udp.port==30490,someip 这样的规则；协议可以是 {} 或 none</translation>
    </message>
    <message>
        <source>the name of {} is longer than {} bytes</source>
        <translation>{} 的名称超过了 {} 字节</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a topic or a writer&apos;s GUID with a type, as in Wheels=vehicle::WheelState</source>
        <translation>“{}”不是带类型的主题或写者 GUID，例如 Wheels=vehicle::WheelState</translation>
    </message>
    <message>
        <source>parameters: give a list, as in [PID_USER_DATA: 0102]</source>
        <translation>parameters：请给出列表，例如 [PID_USER_DATA: 0102]</translation>
    </message>
    <message>
        <source>domain: the highest domain id is {}</source>
        <translation>domain：最大的域 ID 是 {}</translation>
    </message>
    <message>
        <source>prefix: a GUID prefix has 12 bytes</source>
        <translation>prefix：GUID 前缀有 12 字节</translation>
    </message>
    <message>
        <source>fragment_size: give a multiple of 4, up to 65,000</source>
        <translation>fragment_size：请给出 4 的倍数，最大为 65,000</translation>
    </message>
    <message>
        <source>entity: the id of such an endpoint ends in 0x{:02x}</source>
        <translation>entity：这类端点的 ID 以 0x{:02x} 结尾</translation>
    </message>
    <message>
        <source>on {}, the other endpoint does not match. {}</source>
        <translation>在 {} 上，对方端点不匹配。{}</translation>
    </message>
    <message>
        <source>on {}, no reader is announced</source>
        <translation>在 {} 上没有通告读者</translation>
    </message>
    <message>
        <source>on {}, no writer is announced</source>
        <translation>在 {} 上没有通告写者</translation>
    </message>
    <message>
        <source>the writer step needs the setting &quot;type&quot;</source>
        <translation>writer 步骤需要设置“type”</translation>
    </message>
    <message>
        <source>on {}, a reader has not acknowledged every sample</source>
        <translation>在 {} 上，有读者尚未确认全部样本</translation>
    </message>
    <message>
        <source>the participant has no such writer; add a writer step first</source>
        <translation>该参与者没有这样的写者；请先添加 writer 步骤</translation>
    </message>
    <message>
        <source>a participant can send only RTPS messages</source>
        <translation>参与者只能发送 RTPS 报文</translation>
    </message>
    <message>
        <source>the participant has discovered {}, has matched {} and has received {}</source>
        <translation>该参与者发现了 {}，匹配了 {}，收到了 {}</translation>
    </message>
    <message>
        <source>the fault fired {}, but it never fired in {} of its {}</source>
        <translation>故障触发了 {0}，但在 {2}中有 {1} 轮从未触发</translation>
    </message>
    <message>
        <source>the fault fired {}, and still holds back {}</source>
        <translation>故障触发了 {}，且仍扣留着 {}</translation>
    </message>
    <message>
        <source>the fault fired {}</source>
        <translation>故障触发了 {}</translation>
    </message>
    <message>
        <source>the fault fired 0 times: it chose {}, but that changed nothing on the wire</source>
        <translation>故障触发了 0 次：它选中了 {}，但线路上没有任何变化</translation>
    </message>
    <message>
        <source>the fault fired 0 times: {} matched, but skip, count or one_in let all of them pass</source>
        <translation>故障触发了 0 次：有 {}匹配，但 skip、count 或 one_in 将它们全部放行</translation>
    </message>
    <message>
        <source>the fault fired 0 times: it examined {}, and none matched</source>
        <translation>故障触发了 0 次：它检查了 {}，没有一条匹配</translation>
    </message>
    <message>
        <source>the fault fired 0 times: there was no message to apply it to</source>
        <translation>故障触发了 0 次：没有可作用的报文</translation>
    </message>
    <message>
        <source>{}. If that is acceptable, add optional: true</source>
        <translation>{}。如果可以接受，请添加 optional: true</translation>
    </message>
    <message>
        <source>match: {} has no value here, because a fault sees each message at its socket and not in a capture. Use the message&apos;s own fields, malformed, summary, addresses or ports</source>
        <translation>match：{} 在此处没有值，因为故障是在套接字处而不是在抓包中看到报文。请使用报文自身的字段、malformed、summary、地址或端口</translation>
    </message>
    <message>
        <source>set: give fields with their values, as in {{someip.length: +10}}</source>
        <translation>set：请给出字段及其值，例如 {{someip.length: +10}}</translation>
    </message>
    <message>
        <source>set: {} is not part of the message, so a fault cannot change it</source>
        <translation>set：{} 不属于报文，因此故障无法修改它</translation>
    </message>
    <message>
        <source>the fault does nothing; give set, drop, delay, copies or reorder</source>
        <translation>该故障不起任何作用；请给出 set、drop、delay、copies 或 reorder</translation>
    </message>
    <message>
        <source>set: the message &quot;{}&quot; has no {}; use match to select only messages that have it</source>
        <translation>set：报文“{}”没有 {}；请用 match 只选择有该字段的报文</translation>
    </message>
    <message>
        <source>a peer cannot take this role for the selection</source>
        <translation>对端无法为所选内容担任这个角色</translation>
    </message>
    <message>
        <source>reading the capture was cancelled</source>
        <translation>已取消读取抓包</translation>
    </message>
    <message>
        <source>the capture has no complete request to this method</source>
        <translation>抓包中没有对该方法的完整请求</translation>
    </message>
    <message>
        <source>this step is already sent through a simulated peer</source>
        <translation>此步骤已经通过模拟对端发送</translation>
    </message>
    <message>
        <source>the client has not found its server yet; add &quot;await: offered&quot; before this step</source>
        <translation>客户端尚未找到服务端；请在此步骤之前添加“await: offered”</translation>
    </message>
    <message>
        <source>the Offer of the service 0x{:04x} was withdrawn, or has run out</source>
        <translation>服务 0x{:04x} 的 Offer 已被撤回或已过期</translation>
    </message>
    <message>
        <source>no Offer of the service 0x{:04x} has come</source>
        <translation>没有收到服务 0x{:04x} 的 Offer</translation>
    </message>
    <message>
        <source>no Offer of the service 0x{:04x} has come for this instance and version, only {}</source>
        <translation>没有收到服务 0x{:04x} 对应此实例和版本的 Offer，只有 {}</translation>
    </message>
    <message>
        <source>the client cannot connect to {}</source>
        <translation>客户端无法连接 {}</translation>
    </message>
    <message>
        <source>the service is not offered over that transport</source>
        <translation>该服务没有通过这种传输协议提供</translation>
    </message>
    <message>
        <source>the client has {}, with {} granted and {} refused, and has received {}</source>
        <translation>客户端有 {}，其中 {} 个被接受、{} 个被拒绝，并收到了 {}</translation>
    </message>
    <message>
        <source>sent</source>
        <translation>已发送</translation>
    </message>
    <message>
        <source>no answer within {}</source>
        <translation>{} 内没有应答</translation>
    </message>
    <message>
        <source>after {}, {}</source>
        <translation>{} 之后，{}</translation>
    </message>
    <message>
        <source>{} with {} and {} after {}</source>
        <translation>{3} 之后收到 {0}，返回码 {1}，{2}</translation>
    </message>
    <message>
        <source>a server needs a UDP port or a TCP port</source>
        <translation>服务端需要 UDP 端口或 TCP 端口</translation>
    </message>
    <message>
        <source>multicast: give a multicast address, and give the server a UDP port</source>
        <translation>multicast：请给出组播地址，并为服务端设置 UDP 端口</translation>
    </message>
    <message>
        <source>echo: an echo cannot be combined with a value, a payload or an error</source>
        <translation>echo：回显不能与 value、payload 或 error 同时使用</translation>
    </message>
    <message>
        <source>the server has not been called yet; add &quot;await: called&quot; before this step</source>
        <translation>服务端尚未被调用；请在此步骤之前添加“await: called”</translation>
    </message>
    <message>
        <source>the server has {}, has refused {}, and has received {}</source>
        <translation>服务端有 {}，拒绝了 {} 个，并收到了 {}</translation>
    </message>
    <message>
        <source>event: {} is a method; use the answer step for it</source>
        <translation>event：{} 是方法；请对它使用 answer 步骤</translation>
    </message>
    <message>
        <source>{}: &quot;{}&quot; is neither a number from 0 to 65535 nor a name in the definitions</source>
        <translation>{}：“{}”既不是 0 到 65535 之间的数字，也不是定义中的名称</translation>
    </message>
    <message>
        <source>value: no definition describes this message of 0x{:04x}; list the definition files under &quot;types&quot;, or give a payload</source>
        <translation>value：没有定义描述 0x{:04x} 的这条报文；请在“types”下列出定义文件，或给出 payload</translation>
    </message>
    <message>
        <source>the capture does not announce the topic of this writer</source>
        <translation>抓包没有通告此写者的主题</translation>
    </message>
    <message>
        <source>the capture has no complete announcement of this endpoint</source>
        <translation>抓包中没有此端点的完整通告</translation>
    </message>
    <message>
        <source>the file cannot be opened: {}</source>
        <translation>无法打开文件：{}</translation>
    </message>
    <message>
        <source>this is a terminal; pipe a capture in, as in: tcpdump -U -w - | reprowire -</source>
        <translation>这是终端；请通过管道传入抓包，例如：tcpdump -U -w - | reprowire -</translation>
    </message>
    <message>
        <source>the file cannot be read: {}</source>
        <translation>无法读取文件：{}</translation>
    </message>
    <message>
        <source>cannot write a temporary file in {}: {}; set TMPDIR to use another folder</source>
        <translation>无法在 {} 中写入临时文件：{}；请设置 TMPDIR 以使用其他文件夹</translation>
    </message>
    <message>
        <source>the file is larger than the limit of {} MB</source>
        <translation>文件超过了 {} MB 的上限</translation>
    </message>
    <message>
        <source>Frame {}</source>
        <translation>帧 {}</translation>
    </message>
    <message>
        <source>Frames {}</source>
        <translation>帧 {}</translation>
    </message>
    <message>
        <source>No findings in the part that was read</source>
        <translation>已读取的部分中没有发现问题</translation>
    </message>
    <message>
        <source>The capture was read only in part: {}.</source>
        <translation>抓包只读取了一部分：{}。</translation>
    </message>
    <message>
        <source>the type {} needs IDL or ROS 2 files, and none are loaded</source>
        <translation>类型 {} 需要 IDL 或 ROS 2 文件，但没有加载任何文件</translation>
    </message>
    <message>
        <source>the type {} needs IDL or ROS 2 files, and none are loaded; nor is it under AMENT_PREFIX_PATH</source>
        <translation>类型 {} 需要 IDL 或 ROS 2 文件，但没有加载任何文件，AMENT_PREFIX_PATH 下也没有它</translation>
    </message>
    <message>
        <source>no file defines the type {}; did you mean {}?</source>
        <translation>没有文件定义类型 {}；你是指 {} 吗？</translation>
    </message>
    <message>
        <source>{}; an empty set is written as &quot;base 7&quot;</source>
        <translation>{}；空集合写作“base 7”</translation>
    </message>
    <message>
        <source>give numbers, as in &quot;5,7-9&quot;; an empty set is written as &quot;base 7&quot;</source>
        <translation>请给出编号，例如“5,7-9”；空集合写作“base 7”</translation>
    </message>
    <message>
        <source>{} is not among the 256 numbers that a set with base {} can hold</source>
        <translation>{} 不在基数为 {} 的集合所能容纳的 256 个编号之内</translation>
    </message>
    <message>
        <source>It would fit in the other byte order, as {}.</source>
        <translation>若按另一种字节序（{}）解码，则可以相符。</translation>
    </message>
    <message>
        <source>It would fit as {}, but its header says {}.</source>
        <translation>若按 {} 解码则可以相符，但其头部写的是 {}。</translation>
    </message>
    <message>
        <source>It would fit if its nested types were final.</source>
        <translation>若其嵌套类型为 final，则可以相符。</translation>
    </message>
    <message>
        <source>It would fit if its nested types were appendable.</source>
        <translation>若其嵌套类型为 appendable，则可以相符。</translation>
    </message>
    <message>
        <source>{} follow its last member.</source>
        <translation>其最后一个成员之后还有 {}。</translation>
    </message>
    <message>
        <source>the capture describes no complete type; a capture has types only if a participant requested them with TypeLookup</source>
        <translation>抓包没有描述任何完整的类型；只有参与者通过 TypeLookup 请求过类型，抓包中才有类型</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a size or a time, such as 500MB or 10min</source>
        <translation>“{}”不是 500MB 或 10min 这样的大小或时间</translation>
    </message>
    <message>
        <source>the capture has stopped: {}</source>
        <translation>抓包已停止：{}</translation>
    </message>
    <message>
        <source>the capture announces no topic, so bind a writer by its GUID</source>
        <translation>抓包没有通告任何主题，请按 GUID 绑定写者</translation>
    </message>
    <message>
        <source>the capture announces no topic {}; the nearest is {}</source>
        <translation>抓包没有通告主题 {}；最接近的是 {}</translation>
    </message>
    <message>
        <source>{} is the capture itself; choose another name</source>
        <translation>{} 就是抓包本身；请选择其他名称</translation>
    </message>
    <message>
        <source>frames of link type {} are counted, but not decoded</source>
        <translation>链路类型为 {} 的帧只计数，不解码</translation>
    </message>
    <message>
        <source>reading has stopped: {}</source>
        <translation>读取已停止：{}</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>reading the capture has failed</source>
        <translation>读取抓包失败</translation>
    </message>
    <message>
        <source>the capture was stopped before any data arrived</source>
        <translation>抓包在任何数据到达之前就被停止了</translation>
    </message>
    <message>
        <source>only the first {} are read</source>
        <translation>只读取了前 {}</translation>
    </message>
    <message>
        <source>reading was stopped</source>
        <translation>读取已被停止</translation>
    </message>
    <message>
        <source>this release reads files that start with: {}: {}</source>
        <translation>此版本读取以下内容开头的文件：{}: {}</translation>
    </message>
    <message>
        <source>an entry refers to at most two runs of up to 15 consecutive options, so it cannot use the options {}</source>
        <translation>一个条目最多引用两组、每组最多 15 个连续的选项，因此无法使用选项 {}</translation>
    </message>
    <message>
        <source>count: give 1 or more. To expect that no message comes, write absent: true</source>
        <translation>count：请给出 1 或更大的数。若期待没有报文，请写 absent: true</translation>
    </message>
    <message>
        <source>keep: give variables with their fields, as in {{id: someip.sessionid}}</source>
        <translation>keep：请给出变量及其字段，例如 {{id: someip.sessionid}}</translation>
    </message>
    <message>
        <source>keep: with absent, there is no message to take the values from</source>
        <translation>keep：使用 absent 时，没有可以取值的报文</translation>
    </message>
    <message>
        <source>expect can examine only the first {} MB of a run&apos;s traffic</source>
        <translation>expect 只能检查一次运行的前 {} MB 流量</translation>
    </message>
    <message>
        <source>the run&apos;s traffic cannot be examined: {}</source>
        <translation>无法检查本次运行的流量：{}</translation>
    </message>
    <message>
        <source>{} from {}, sent by our own link {}</source>
        <translation>{}，来自 {}，由我们自己的链路 {} 发送</translation>
    </message>
    <message>
        <source>{} from {}, sent by our own peer {}</source>
        <translation>{}，来自 {}，由我们自己的对端 {} 发送</translation>
    </message>
    <message>
        <source>the matching message has no {} to keep: {}</source>
        <translation>匹配的报文没有可保存的 {}：{}</translation>
    </message>
    <message>
        <source>{}. To count only the messages that this run receives, add from: received</source>
        <translation>{}。若只想计入本次运行收到的报文，请添加 from: received</translation>
    </message>
    <message>
        <source>{} of the {} matching messages were our own. The last one: {}</source>
        <translation>{1} 条匹配的报文中有 {0} 条是我们自己的。最后一条：{2}</translation>
    </message>
    <message>
        <source>it is unknown whether a matching message came, because the system dropped datagrams before they could be read</source>
        <translation>无法得知是否出现过匹配的报文，因为系统在读取之前丢弃了一些数据报</translation>
    </message>
    <message>
        <source>no matching message came within {}, but {} came before the previous expect&apos;s message</source>
        <translation>{} 内没有出现匹配的报文，但有 {} 条出现在上一个 expect 的报文之前</translation>
    </message>
    <message>
        <source>no matching message came within {}, among {}</source>
        <translation>{} 内的 {}中没有匹配的报文</translation>
    </message>
    <message>
        <source>no matching message came within {}</source>
        <translation>{} 内没有出现匹配的报文</translation>
    </message>
    <message>
        <source>only {} of {} matching messages came within {}</source>
        <translation>{2} 内只出现了 {1} 条匹配报文中的 {0} 条</translation>
    </message>
    <message>
        <source>{}. The filter matched {} that the setting from excludes</source>
        <translation>{}。过滤器匹配了 {}，但被设置 from 排除</translation>
    </message>
    <message>
        <source>{}. Instead: {}</source>
        <translation>{}。实际出现的是：{}</translation>
    </message>
    <message>
        <source>{}, and no other message came</source>
        <translation>{}，也没有出现其他报文</translation>
    </message>
    <message>
        <source>the scenario has peers or checks, which need a network, so no step was run; run it on an interface, and record the traffic</source>
        <translation>场景含有需要网络的对端或检查，因此没有运行任何步骤；请在接口上运行它并记录流量</translation>
    </message>
    <message>
        <source>the scenario repeats forever, so it cannot be written to a file</source>
        <translation>场景会无限重复，因此无法写入文件</translation>
    </message>
    <message>
        <source>the packets come to more than the limit of {} MB</source>
        <translation>数据包总计超过了 {} MB 的上限</translation>
    </message>
    <message>
        <source>the peer {} has left; reboot it first</source>
        <translation>对端 {} 已离开；请先重启它</translation>
    </message>
    <message>
        <source>a participant can send only RTPS messages, and a client or a server cannot send them</source>
        <translation>参与者只能发送 RTPS 报文，而客户端或服务端不能发送 RTPS 报文</translation>
    </message>
    <message>
        <source>peer {}: {}</source>
        <translation>对端 {}：{}</translation>
    </message>
    <message>
        <source>there is already a peer named {}; give this one another name</source>
        <translation>已经有名为 {} 的对端；请为这个对端另取名称</translation>
    </message>
    <message>
        <source>the peer {} is not running</source>
        <translation>对端 {} 没有在运行</translation>
    </message>
    <message>
        <source>no peer named {} has been started</source>
        <translation>没有启动名为 {} 的对端</translation>
    </message>
    <message>
        <source>no peer that has this state has been started</source>
        <translation>没有启动具有此状态的对端</translation>
    </message>
    <message>
        <source>the peer {} has no such state</source>
        <translation>对端 {} 没有这种状态</translation>
    </message>
    <message>
        <source>no peer that supports this step has been started</source>
        <translation>没有启动支持此步骤的对端</translation>
    </message>
    <message>
        <source>the peer {} does not support this step</source>
        <translation>对端 {} 不支持此步骤</translation>
    </message>
    <message>
        <source>cannot send multicast through {}: {}</source>
        <translation>无法通过 {} 发送组播：{}</translation>
    </message>
    <message>
        <source>cannot open a TCP port at {}: {}</source>
        <translation>无法在 {} 上打开 TCP 端口：{}</translation>
    </message>
    <message>
        <source>cannot send to {}: the send buffer stayed full for 1 s</source>
        <translation>无法发送到 {}：发送缓冲区持续满了 1 s</translation>
    </message>
    <message>
        <source>{} is not reading, and {} MB are waiting to be sent to it</source>
        <translation>{} 没有在读取，还有 {} MB 等待发送给它</translation>
    </message>
    <message>
        <source>the frame has {}, and the MTU of {} is {}; split the message, or send IP fragments</source>
        <translation>该帧有 {}，而 {} 的 MTU 为 {}；请拆分报文，或发送 IP 分片</translation>
    </message>
    <message>
        <source>opening {}</source>
        <translation>正在打开 {}</translation>
    </message>
    <message>
        <source>the connection to {} has failed: {}</source>
        <translation>与 {} 的连接失败：{}</translation>
    </message>
    <message>
        <source>cannot run {}: {}</source>
        <translation>无法运行 {}：{}</translation>
    </message>
    <message>
        <source>every interface</source>
        <translation>所有接口</translation>
    </message>
    <message>
        <source>the default route</source>
        <translation>默认路由</translation>
    </message>
    <message>
        <source>the source: {}</source>
        <translation>源地址：{}</translation>
    </message>
    <message>
        <source>{} is reached through the loopback interface, not through {}</source>
        <translation>{} 要通过回环接口到达，而不是通过 {}</translation>
    </message>
    <message>
        <source>this machine has no address {} to listen on</source>
        <translation>本机没有可供监听的地址 {}</translation>
    </message>
    <message>
        <source>there is no route to {} through {}</source>
        <translation>没有通过 {1} 到达 {0} 的路由</translation>
    </message>
    <message>
        <source>there is no route to {}; choose an interface</source>
        <translation>没有到达 {} 的路由；请选择接口</translation>
    </message>
    <message>
        <source>UDP to {} through {}</source>
        <translation>通过 {1} 以 UDP 发往 {0}</translation>
    </message>
    <message>
        <source>TCP to {} through {}</source>
        <translation>通过 {1} 以 TCP 发往 {0}</translation>
    </message>
    <message>
        <source>TCP server at {} through {}</source>
        <translation>通过 {1} 在 {0} 上的 TCP 服务端</translation>
    </message>
    <message>
        <source>Raw Ethernet to {} through {}</source>
        <translation>通过 {1} 以原始以太网帧发往 {0}</translation>
    </message>
    <message>
        <source>the pieces come to more than 256 MB</source>
        <translation>各段总计超过 256 MB</translation>
    </message>
    <message>
        <source>there is no link named {}</source>
        <translation>没有名为 {} 的链路</translation>
    </message>
    <message>
        <source>last: give a number from 1 to the number of steps before this one</source>
        <translation>last：请给出 1 到此前步骤数之间的数字</translation>
    </message>
    <message>
        <source>cannot set the TTL to {}: {}</source>
        <translation>无法将 TTL 设为 {}：{}</translation>
    </message>
    <message>
        <source>cannot bind to the interface {}: {}</source>
        <translation>无法绑定到接口 {}：{}</translation>
    </message>
    <message>
        <source>port {} is in use by another program; end that program, or choose another port</source>
        <translation>端口 {} 正被其他程序使用；请结束该程序，或选择其他端口</translation>
    </message>
    <message>
        <source>port {} is reserved for privileged programs; choose 1024 or higher</source>
        <translation>端口 {} 保留给特权程序；请选择 1024 或更大的端口</translation>
    </message>
    <message>
        <source>cannot open port {}: {}</source>
        <translation>无法打开端口 {}：{}</translation>
    </message>
    <message>
        <source>cannot set up UDP port {}: {}</source>
        <translation>无法设置 UDP 端口 {}：{}</translation>
    </message>
    <message>
        <source>cannot join the multicast group {}: {}</source>
        <translation>无法加入组播组 {}：{}</translation>
    </message>
    <message>
        <source>cannot receive on UDP port {}: {}</source>
        <translation>无法在 UDP 端口 {} 上接收：{}</translation>
    </message>
    <message>
        <source>cannot accept a client on port {}: {}</source>
        <translation>无法在端口 {} 上接受客户端：{}</translation>
    </message>
    <message>
        <source>cannot set up the connection to {}: {}</source>
        <translation>无法设置与 {} 的连接：{}</translation>
    </message>
    <message>
        <source>nothing was sent, because the peer had no receiver; await one first</source>
        <translation>没有发送任何内容，因为对端没有接收方；请先用 await 等待接收方</translation>
    </message>
    <message>
        <source>{} of {} could not be sent, because the peer had no receiver</source>
        <translation>{1}中有 {0} 条无法发送，因为对端没有接收方</translation>
    </message>
    <message>
        <source>count: give 1 or more, because await passes as soon as the count is reached</source>
        <translation>count：请给出 1 或更大的数，因为 await 一达到该数量就会通过</translation>
    </message>
    <message>
        <source>after {}, the count is {}</source>
        <translation>{} 之后，数量为 {}</translation>
    </message>
    <message>
        <source>{} is not reading</source>
        <translation>{} 没有在读取</translation>
    </message>
    <message>
        <source>waiting for a client at {}</source>
        <translation>正在 {} 等待客户端</translation>
    </message>
    <message>
        <source>connecting to {}</source>
        <translation>正在连接 {}</translation>
    </message>
    <message>
        <source>a new client has replaced {} before that one had read everything</source>
        <translation>{} 尚未读完全部内容，就被新的客户端取代了</translation>
    </message>
    <message>
        <source>cannot connect to {}: there was no answer within 10 s</source>
        <translation>无法连接 {}：10 s 内没有应答</translation>
    </message>
    <message>
        <source>{} refused the connection: nothing listens there, or the host is unreachable</source>
        <translation>{} 拒绝了连接：那里没有程序在监听，或主机不可达</translation>
    </message>
    <message>
        <source>the run was stopped before its last check</source>
        <translation>运行在最后一项检查之前被停止</translation>
    </message>
    <message>
        <source>{} is not reading, so a peer&apos;s last messages to it were not sent</source>
        <translation>{} 没有在读取，因此对端发给它的最后几条报文没有发出</translation>
    </message>
    <message>
        <source>cannot wait for the sockets: {}</source>
        <translation>无法等待套接字：{}</translation>
    </message>
    <message>
        <source>the thread that sends could not be started</source>
        <translation>无法启动发送线程</translation>
    </message>
    <message>
        <source>it refers to {}, which is in none of the loaded files</source>
        <translation>它引用了 {}，但已加载的文件中都没有它</translation>
    </message>
    <message>
        <source>its {}-ID is missing, or is not a number from 0 to 65535</source>
        <translation>它的 {}-ID 缺失，或不是 0 到 65535 之间的数字</translation>
    </message>
    <message>
        <source>its SERVICE-INTERFACE-ID is missing, or is not a number from 0 to 65535</source>
        <translation>它的 SERVICE-INTERFACE-ID 缺失，或不是 0 到 65535 之间的数字</translation>
    </message>
    <message>
        <source>no data mapping ties this signal to an operation or a data element; load the file that has the SYSTEM</source>
        <translation>没有数据映射把此信号关联到操作或数据元素；请加载含有 SYSTEM 的文件</translation>
    </message>
    <message>
        <source>it has no reference to a data type</source>
        <translation>它没有引用数据类型</translation>
    </message>
    <message>
        <source>the type {} is in none of the loaded files</source>
        <translation>已加载的文件中都没有类型 {}</translation>
    </message>
    <message>
        <source>the array {} has no element type</source>
        <translation>数组 {} 没有元素类型</translation>
    </message>
    <message>
        <source>{} has no base type, and no DATA-TYPE-MAP gives it one</source>
        <translation>{} 没有基础类型，也没有 DATA-TYPE-MAP 为它指定</translation>
    </message>
    <message>
        <source>an array must have at least one element</source>
        <translation>数组必须至少有一个元素</translation>
    </message>
    <message>
        <source>the whole file: {}</source>
        <translation>整个文件：{}</translation>
    </message>
    <message>
        <source>number {}</source>
        <translation>第 {} 个</translation>
    </message>
    <message>
        <source>the type itself is {} in {} and {} in {}</source>
        <translation>类型本身在{1}中是 {0}，在{3}中是 {2}</translation>
    </message>
    <message>
        <source>the member {} is {} in {} and {} in {}</source>
        <translation>成员 {0} 在{2}中是 {1}，在{4}中是 {3}</translation>
    </message>
    <message>
        <source>the value {} of {} has the name {} only in {}</source>
        <translation>{1} 的值 {0} 只在{3}中有名称 {2}</translation>
    </message>
    <message>
        <source>the value {} of {} is named {} in {} and {} in {}</source>
        <translation>{1} 的值 {0} 在{3}中名为 {2}，在{5}中名为 {4}</translation>
    </message>
    <message>
        <source>the member {} is named {} in {} and {} in {}</source>
        <translation>成员 {0} 在{2}中名为 {1}，在{4}中名为 {3}</translation>
    </message>
    <message>
        <source>the member {} is only in {}</source>
        <translation>成员 {} 只存在于{}中</translation>
    </message>
    <message>
        <source>the member {} is a key only in {}</source>
        <translation>成员 {} 只在{}中是键</translation>
    </message>
    <message>
        <source>the member {} is optional only in {}</source>
        <translation>成员 {} 只在{}中是可选的</translation>
    </message>
    <message>
        <source>the member {} is the default case only in {}</source>
        <translation>成员 {} 只在{}中是默认分支</translation>
    </message>
    <message>
        <source>the member {} has different case labels in {} and in {}</source>
        <translation>成员 {} 在{}和{}中的分支标签不同</translation>
    </message>
    <message>
        <source>the member {} has the id {} in {} and {} in {}</source>
        <translation>成员 {0} 在{2}中的 ID 是 {1}，在{4}中是 {3}</translation>
    </message>
    <message>
        <source>the first type</source>
        <translation>第一个类型</translation>
    </message>
    <message>
        <source>the second type</source>
        <translation>第二个类型</translation>
    </message>
    <message>
        <source>its SERVICE-IDENTIFIER is missing, or is not a number from 0 to 65535</source>
        <translation>它的 SERVICE-IDENTIFIER 缺失，或不是 0 到 65535 之间的数字</translation>
    </message>
    <message>
        <source>its METHOD-IDENTIFIER is missing, or is not a number from 0 to 65535</source>
        <translation>它的 METHOD-IDENTIFIER 缺失，或不是 0 到 65535 之间的数字</translation>
    </message>
    <message>
        <source>the BASE-DATA-TYPE {} is not supported</source>
        <translation>不支持 BASE-DATA-TYPE {}</translation>
    </message>
    <message>
        <source>the file&apos;s signal PDUs are ignored, because they are not SOME/IP payloads</source>
        <translation>文件中的信号 PDU 被忽略，因为它们不是 SOME/IP 载荷</translation>
    </message>
    <message>
        <source>{}: the deployment gives a length width of {}, which is not 0, 1, 2 or 4, so 4 is used</source>
        <translation>{}：部署给出的长度宽度为 {}，不是 0、1、2 或 4，因此使用 4</translation>
    </message>
    <message>
        <source>its deployment sets SomeIpIntegerBitWidth or SomeIpEnumBitWidth, but bit packing is not supported</source>
        <translation>它的部署设置了 SomeIpIntegerBitWidth 或 SomeIpEnumBitWidth，但不支持按位打包</translation>
    </message>
    <message>
        <source>the imported file {} is not found</source>
        <translation>找不到导入的文件 {}</translation>
    </message>
    <message>
        <source>its SomeIpServiceID is not a number from 0 to 65535</source>
        <translation>它的 SomeIpServiceID 不是 0 到 65535 之间的数字</translation>
    </message>
    <message>
        <source>this interface is in none of the loaded files; add its .fidl file</source>
        <translation>已加载的文件中都没有此接口；请添加它的 .fidl 文件</translation>
    </message>
    <message>
        <source>the deployment gives it no {} from 0 to 65535</source>
        <translation>部署没有为它给出 0 到 65535 之间的 {}</translation>
    </message>
    <message>
        <source>a block: Franca has no declaration that starts with &quot;{}&quot;</source>
        <translation>一个块：Franca 没有以“{}”开头的声明</translation>
    </message>
    <message>
        <source>this closing brace has no opening brace</source>
        <translation>此右花括号没有对应的左花括号</translation>
    </message>
    <message>
        <source>braces are nested more than {} deep</source>
        <translation>花括号嵌套超过 {} 层</translation>
    </message>
    <message>
        <source>this brace is never closed</source>
        <translation>此花括号没有闭合</translation>
    </message>
    <message>
        <source>the extensibility must be FINAL, APPENDABLE or MUTABLE</source>
        <translation>可扩展性必须是 FINAL、APPENDABLE 或 MUTABLE</translation>
    </message>
    <message>
        <source>{} is not a valid number, or does not fit in 64 bits</source>
        <translation>{} 不是有效的数字，或超出了 64 位</translation>
    </message>
    <message>
        <source>a character literal must hold exactly one character</source>
        <translation>字符字面量必须正好包含一个字符</translation>
    </message>
    <message>
        <source>the result of this &quot;{}&quot; is not a number that fits in 64 bits</source>
        <translation>此“{}”的结果不是 64 位能容纳的数字</translation>
    </message>
    <message>
        <source>a value</source>
        <translation>一个值</translation>
    </message>
    <message>
        <source>this value must be an integer from 0 to {}</source>
        <translation>此值必须是 0 到 {} 之间的整数</translation>
    </message>
    <message>
        <source>{} has no member {}</source>
        <translation>{} 没有成员 {}</translation>
    </message>
    <message>
        <source>{}: this type is declared and used, but never defined</source>
        <translation>{}：此类型已声明并被使用，但从未定义</translation>
    </message>
    <message>
        <source>a declaration: {}</source>
        <translation>一个声明：{}</translation>
    </message>
    <message>
        <source>{} is ignored, because it is not a data type</source>
        <translation>{} 被忽略，因为它不是数据类型</translation>
    </message>
    <message>
        <source>a declaration such as a struct</source>
        <translation>struct 之类的声明</translation>
    </message>
    <message>
        <source>the end of the module: this &quot;{{&quot; is never closed</source>
        <translation>模块的结尾：此“{{”没有闭合</translation>
    </message>
    <message>
        <source>give a struct and its keys, as in &quot;#pragma keylist Pose id&quot;</source>
        <translation>请给出结构体及其键，例如“#pragma keylist Pose id”</translation>
    </message>
    <message>
        <source>{} contains itself, which is allowed only through a struct or a union</source>
        <translation>{} 包含它自身，而这只允许通过结构体或联合实现</translation>
    </message>
    <message>
        <source>the end of the file: this #if has no #endif</source>
        <translation>文件的结尾：此 #if 没有 #endif</translation>
    </message>
    <message>
        <source>this #{} has no #if</source>
        <translation>此 #{} 没有 #if</translation>
    </message>
    <message>
        <source>the included file {} is not found; add its folder to the definitions</source>
        <translation>找不到包含的文件 {}；请把它所在的文件夹添加到定义中</translation>
    </message>
    <message>
        <source>includes are nested more than {} deep</source>
        <translation>包含嵌套超过 {} 层</translation>
    </message>
    <message>
        <source>with its includes and macros expanded, the file has more than {}</source>
        <translation>展开包含和宏之后，文件超过 {}</translation>
    </message>
    <message>
        <source>this macro takes {}</source>
        <translation>此宏需要 {}</translation>
    </message>
    <message>
        <source>## makes a word of more than {} characters</source>
        <translation>## 生成了超过 {} 个字符的单词</translation>
    </message>
    <message>
        <source>no type named {} is declared before this point</source>
        <translation>在此之前没有声明名为 {} 的类型</translation>
    </message>
    <message>
        <source>no constant named {} is declared before this point</source>
        <translation>在此之前没有声明名为 {} 的常量</translation>
    </message>
    <message>
        <source>it needs {}, which was skipped</source>
        <translation>它需要 {}，而后者已被跳过</translation>
    </message>
    <message>
        <source>this declaration is nested more than {} deep</source>
        <translation>此声明嵌套超过 {} 层</translation>
    </message>
    <message>
        <source>a name</source>
        <translation>一个名称</translation>
    </message>
    <message>
        <source>this &quot;{}&quot; is never closed</source>
        <translation>此“{}”没有闭合</translation>
    </message>
    <message>
        <source>this comment is never closed</source>
        <translation>此注释没有闭合</translation>
    </message>
    <message>
        <source>expected {}, but the text ends here</source>
        <translation>应为{}，但文本在此结束</translation>
    </message>
    <message>
        <source>expected {}, but found &quot;{}&quot;</source>
        <translation>应为{}，但找到的是“{}”</translation>
    </message>
    <message>
        <source>{:.0f} does not fit in {} bits</source>
        <translation>{:.0f} 超出了 {} 位</translation>
    </message>
    <message>
        <source>DDS does not support the IDL type &quot;{}&quot;</source>
        <translation>DDS 不支持 IDL 类型“{}”</translation>
    </message>
    <message>
        <source>a type</source>
        <translation>一个类型</translation>
    </message>
    <message>
        <source>the base of a struct must be a struct that is fully defined before it</source>
        <translation>结构体的基类必须是在它之前已完整定义的结构体</translation>
    </message>
    <message>
        <source>the discriminator of a union must be an integer, a character, a boolean or an enum</source>
        <translation>联合的鉴别符必须是整数、字符、布尔值或枚举</translation>
    </message>
    <message>
        <source>another case has this label</source>
        <translation>另一个分支使用了此标签</translation>
    </message>
    <message>
        <source>another enumerator has this name</source>
        <translation>另一个枚举项使用了此名称</translation>
    </message>
    <message>
        <source>the position of this flag is beyond the @bit_bound of the bitmask</source>
        <translation>此标志的位置超出了位掩码的 @bit_bound</translation>
    </message>
    <message>
        <source>the base of a bitset must be a bitset</source>
        <translation>位集的基类必须是位集</translation>
    </message>
    <message>
        <source>a bitfield must have at least 1 bit, and a bitset at most 64 bits</source>
        <translation>位域至少要有 1 位，位集最多 64 位</translation>
    </message>
    <message>
        <source>{}: skipped {}</source>
        <translation>{}：已跳过 {}</translation>
    </message>
    <message>
        <source>this is not a regular file</source>
        <translation>这不是普通文件</translation>
    </message>
    <message>
        <source>the file is larger than the limit of 1 GB</source>
        <translation>文件超过了 1 GB 的上限</translation>
    </message>
    <message>
        <source>{}: the folder has more than {}; choose a folder inside it</source>
        <translation>{}：该文件夹有超过 {}；请选择它里面的文件夹</translation>
    </message>
    <message>
        <source>{} is defined differently in {}, so each sample is decoded with the first version that fits it: {}</source>
        <translation>{} 在 {} 中的定义不同，因此每个样本都按第一个相符的版本解码：{}</translation>
    </message>
    <message>
        <source>this version</source>
        <translation>此版本</translation>
    </message>
    <message>
        <source>the other version</source>
        <translation>另一版本</translation>
    </message>
    <message>
        <source>the folder has no definition files, or they are all loaded already</source>
        <translation>该文件夹中没有定义文件，或它们都已加载</translation>
    </message>
    <message>
        <source>loading was cancelled</source>
        <translation>已取消加载</translation>
    </message>
    <message>
        <source>give a bit or a range of bits, as in 1-3</source>
        <translation>请给出一个位或位的范围，例如 1-3</translation>
    </message>
    <message>
        <source>&quot;values&quot; and &quot;bits&quot; are allowed only for an integer type</source>
        <translation>只有整数类型才允许“values”和“bits”</translation>
    </message>
    <message>
        <source>the value of {} does not fit in {}</source>
        <translation>{} 的值超出了 {}</translation>
    </message>
    <message>
        <source>the bits of {} lie outside the type, which has bits 0 to {}</source>
        <translation>{} 的位超出了该类型，该类型的位为 0 到 {}</translation>
    </message>
    <message>
        <source>the id of {} does not fit in the union&apos;s selector</source>
        <translation>{} 的 ID 超出了联合的选择器</translation>
    </message>
    <message>
        <source>{} is optional, which is allowed only in a tagged struct</source>
        <translation>{} 是可选的，而这只允许出现在带标签的结构体中</translation>
    </message>
    <message>
        <source>&quot;min&quot; is greater than &quot;max&quot;</source>
        <translation>“min”大于“max”</translation>
    </message>
    <message>
        <source>this release reads only files that start with &quot;reprowire_types: {}&quot;</source>
        <translation>此版本只读取以“reprowire_types: {}”开头的文件</translation>
    </message>
    <message>
        <source>there is no type named {}</source>
        <translation>没有名为 {} 的类型</translation>
    </message>
    <message>
        <source>give one of the keys type, array, struct and union, as in {{array: uint8}}</source>
        <translation>请给出 type、array、struct 和 union 中的一个键，例如 {{array: uint8}}</translation>
    </message>
    <message>
        <source>the E2E profile must be 1, 2, 4, 5, 6, 7, 11 or 22, as in {{profile: 4}}</source>
        <translation>E2E Profile 必须是 1、2、4、5、6、7、11 或 22，例如 {{profile: 4}}</translation>
    </message>
    <message>
        <source>data_ids must have 16 bytes, but has {}</source>
        <translation>data_ids 必须有 16 字节，但实际有 {}</translation>
    </message>
    <message>
        <source>the data_id of profile {} must fit in 16 bits</source>
        <translation>Profile {} 的 data_id 不能超出 16 位</translation>
    </message>
    <message>
        <source>a method or an event needs an id, as in &quot;id: 0x8001&quot;</source>
        <translation>方法或事件需要 ID，例如“id: 0x8001”</translation>
    </message>
    <message>
        <source>a service needs an id, as in &quot;id: 0x1234&quot;</source>
        <translation>服务需要 ID，例如“id: 0x1234”</translation>
    </message>
    <message>
        <source>each line must have a type and a name, as in &quot;float64[3] position&quot;</source>
        <translation>每一行都必须有类型和名称，例如“float64[3] position”</translation>
    </message>
    <message>
        <source>{} is not found; add the folder of its package, or set AMENT_PREFIX_PATH</source>
        <translation>找不到 {}；请添加其软件包的文件夹，或设置 AMENT_PREFIX_PATH</translation>
    </message>
    <message>
        <source>a .{} file must have {}, separated by lines of ---, but this file has {}</source>
        <translation>.{} 文件必须有 {}，以 --- 行分隔，但此文件有 {} 个</translation>
    </message>
    <message>
        <source>{} needs a Data ID from 0 to 4095, because every member of a tagged struct must have one (PRS_SOMEIP_00230)</source>
        <translation>{} 需要 0 到 4095 之间的 Data ID，因为带标签的结构体的每个成员都必须有（PRS_SOMEIP_00230）</translation>
    </message>
    <message>
        <source>{} has the same id as another member (PRS_SOMEIP_00201)</source>
        <translation>{} 与另一个成员的 ID 相同（PRS_SOMEIP_00201）</translation>
    </message>
    <message>
        <source>a length field or a selector must have 0, 1, 2 or 4 bytes, not {}</source>
        <translation>长度字段或选择器必须是 0、1、2 或 4 字节，而不是 {}</translation>
    </message>
    <message>
        <source>the selector of a union must have at least one byte</source>
        <translation>联合的选择器必须至少有一个字节</translation>
    </message>
    <message>
        <source>the alignment must be a power of two, not {}</source>
        <translation>对齐必须是 2 的幂，而不是 {}</translation>
    </message>
    <message>
        <source>a number of {} is not supported</source>
        <translation>不支持 {}的数字</translation>
    </message>
    <message>
        <source>{} is nested more than {} deep</source>
        <translation>{} 嵌套超过 {} 层</translation>
    </message>
    <message>
        <source>{} has more than {} fields, or more than 16 MB</source>
        <translation>{} 的字段超过 {} 个，或超过 16 MB</translation>
    </message>
    <message>
        <source>there are two members named {}</source>
        <translation>有两个名为 {} 的成员</translation>
    </message>
    <message>
        <source>{} has the same id as another member</source>
        <translation>{} 与另一个成员的 ID 相同</translation>
    </message>
    <message>
        <source>{} contains itself</source>
        <translation>{} 包含它自身</translation>
    </message>
    <message>
        <source>{} is nested too deeply</source>
        <translation>{} 嵌套太深</translation>
    </message>
    <message>
        <source>this is not valid JSON: {}</source>
        <translation>这不是有效的 JSON：{}</translation>
    </message>
    <message>
        <source>the E2E protection of event {}</source>
        <translation>事件 {} 的 E2E 保护</translation>
    </message>
    <message>
        <source>this is not valid XML: {}</source>
        <translation>这不是有效的 XML：{}</translation>
    </message>
    <message>
        <source>there is not enough memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>a thread cannot be started, because there is not enough memory or there are too many threads</source>
        <translation>无法启动线程，因为内存不足或线程太多</translation>
    </message>
    <message>
        <source>an internal error occurred: {}</source>
        <translation>发生内部错误：{}</translation>
    </message>
    <message>
        <source>an internal error occurred</source>
        <translation>发生内部错误</translation>
    </message>
    <message>
        <source>a backslash must start one of \\ \&quot; \n \r \t \xNN</source>
        <translation>反斜杠之后必须是以下之一：\\ \&quot; \n \r \t \xNN</translation>
    </message>
    <message>
        <source>{} is too long</source>
        <translation>{} 太长</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a time such as 2024-05-01 12:00:00.5 (UTC) or Unix seconds</source>
        <translation>“{}”不是 2024-05-01 12:00:00.5（UTC）或 Unix 秒数这样的时间</translation>
    </message>
    <message>
        <source>{} would be {}, which does not fit in {} bits</source>
        <translation>{} 将为 {}，超出了 {} 位</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number that a long double holds</source>
        <translation>“{}”不是 long double 能容纳的数字</translation>
    </message>
    <message>
        <source>the text takes {}, and the string has room for {}</source>
        <translation>文本需要 {}，而字符串只能容纳 {}</translation>
    </message>
    <message>
        <source>{} does not fit in 32 bits of seconds</source>
        <translation>{} 超出了 32 位的秒数</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number that {} bits hold</source>
        <translation>“{}”不是 {} 位能容纳的数字</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not one character of {} bits</source>
        <translation>“{}”不是一个 {} 位的字符</translation>
    </message>
    <message>
        <source>{} is not a multiple of {}</source>
        <translation>{} 不是 {} 的倍数</translation>
    </message>
    <message>
        <source>{} takes {}, not {}</source>
        <translation>{} 需要 {}，而不是 {}</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number or a range, as in 5,7-9</source>
        <translation>“{}”不是 5,7-9 这样的数字或范围</translation>
    </message>
    <message>
        <source>{} are more than {} numbers</source>
        <translation>{} 超过了 {} 个数字</translation>
    </message>
    <message>
        <source>a second YAML document starts here, but a file may hold only one</source>
        <translation>第二个 YAML 文档从此处开始，但一个文件只能包含一个文档</translation>
    </message>
    <message>
        <source>this alias refers to an anchor that contains the alias itself</source>
        <translation>此别名引用的锚点包含该别名自身</translation>
    </message>
    <message>
        <source>the aliases of this file repeat more than {} MB</source>
        <translation>此文件的别名重复了超过 {} MB</translation>
    </message>
    <message>
        <source>maps and lists are nested more than {} levels deep</source>
        <translation>映射和列表嵌套超过 {} 层</translation>
    </message>
    <message>
        <source>indent with spaces, not tabs</source>
        <translation>请用空格缩进，不要用制表符</translation>
    </message>
    <message>
        <source>a no-break space follows a colon; replace it with a normal space</source>
        <translation>冒号之后是不换行空格；请换成普通空格</translation>
    </message>
    <message>
        <source>remove the ``` lines around the text</source>
        <translation>请去掉文本前后的 ``` 行</translation>
    </message>
    <message>
        <source>the lines end in CR alone; save the file with LF or CRLF line ends</source>
        <translation>各行仅以 CR 结尾；请以 LF 或 CRLF 行尾保存文件</translation>
    </message>
    <message>
        <source>line {}: this is not valid YAML: {}</source>
        <translation>第 {} 行：这不是有效的 YAML：{}</translation>
    </message>
    <message>
        <source>the values of this file expand to more than the limit of {} MB</source>
        <translation>此文件的值展开后超过了 {} MB 的上限</translation>
    </message>
    <message>
        <source>give one value here; text that starts with [ or {{ needs quotes</source>
        <translation>请在此给出一个值；以 [ 或 {{ 开头的文本需要加引号</translation>
    </message>
    <message>
        <source>give a list here, with a dash before each item</source>
        <translation>请在此给出列表，每一项前加短横线</translation>
    </message>
    <message>
        <source>give one of {}</source>
        <translation>请给出 {} 之一</translation>
    </message>
    <message>
        <source>no keys are allowed here</source>
        <translation>此处不允许有键</translation>
    </message>
    <message>
        <source>this key is given twice</source>
        <translation>此键出现了两次</translation>
    </message>
    <message>
        <source>there is no such key here; the nearest is {}</source>
        <translation>此处没有这个键；最接近的是 {}</translation>
    </message>
    <message>
        <source>there is no such key here; the nearest is {}. {}</source>
        <translation>此处没有这个键；最接近的是 {}。{}</translation>
    </message>
    <message>
        <source>cannot write {}</source>
        <translation>无法写入 {}</translation>
    </message>
    <message>
        <source>whole</source>
        <translation>完整</translation>
    </message>
    <message>
        <source>{}. The draft is kept as {}</source>
        <translation>{}。草稿已保留为 {}</translation>
    </message>
    <message>
        <source>the picture cannot be encoded as PNG</source>
        <translation>无法将图片编码为 PNG</translation>
    </message>
    <message>
        <source>SOME/IP</source>
        <translation>SOME/IP</translation>
    </message>
    <message>
        <source>SOME/IP-SD</source>
        <translation>SOME/IP-SD</translation>
    </message>
    <message>
        <source>SubscribeAck</source>
        <translation>SubscribeAck</translation>
    </message>
    <message>
        <source>SubscribeNack</source>
        <translation>SubscribeNack</translation>
    </message>
    <message>
        <source>RTPS</source>
        <translation>RTPS</translation>
    </message>
    <message>
        <source>DATA_FRAG</source>
        <translation>DATA_FRAG</translation>
    </message>
    <message>
        <source>HEARTBEAT</source>
        <translation>HEARTBEAT</translation>
    </message>
    <message>
        <source>HEARTBEAT_FRAG</source>
        <translation>HEARTBEAT_FRAG</translation>
    </message>
    <message>
        <source>ACKNACK</source>
        <translation>ACKNACK</translation>
    </message>
    <message>
        <source>NACK_FRAG</source>
        <translation>NACK_FRAG</translation>
    </message>
    <message>
        <source>INFO_TS</source>
        <translation>INFO_TS</translation>
    </message>
    <message>
        <source>INFO_SRC</source>
        <translation>INFO_SRC</translation>
    </message>
    <message>
        <source>INFO_DST</source>
        <translation>INFO_DST</translation>
    </message>
    <message>
        <source>INFO_REPLY</source>
        <translation>INFO_REPLY</translation>
    </message>
    <message>
        <source>INFO_REPLY_IP4</source>
        <translation>INFO_REPLY_IP4</translation>
    </message>
    <message>
        <source>PAD</source>
        <translation>PAD</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>From</source>
        <translation>源</translation>
    </message>
    <message>
        <source>To</source>
        <translation>目的</translation>
    </message>
    <message>
        <source>Protocol</source>
        <translation>协议</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>长度</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>the recording has reached its size limit, and lacks the last {}</source>
        <translation>记录已达到大小上限，缺少最后 {}</translation>
    </message>
    <message>
        <source>the system dropped {} before they could be read</source>
        <translation>系统在读取之前丢弃了 {}</translation>
    </message>
    <message>
        <source>{} could not be sent, and the first error was: {}</source>
        <translation>有 {}无法发送，第一个错误是：{}</translation>
    </message>
    <message>
        <source>There are {}.</source>
        <translation>另有 {}。</translation>
    </message>
    <message>
        <source>There are {}, about {}.</source>
        <translation>另有 {}，涉及 {}。</translation>
    </message>
    <message>
        <source>This explains {}.</source>
        <translation>这是 {}的原因。</translation>
    </message>
    <message>
        <source>{} The cause: {}</source>
        <translation>{} 原因：{}</translation>
    </message>
    <message>
        <source>A capture module reports an overflow {}, so it has dropped frames.</source>
        <translation>采集模块报告了溢出（{}），因此它丢弃了帧。</translation>
    </message>
    <message>
        <source>The counter of a capture module skips {}, which the capture lacks.</source>
        <translation>采集模块的计数器跳过了 {}，抓包中没有这些数据包。</translation>
    </message>
    <message>
        <source>All unicast in the capture is from or to {}.</source>
        <translation>抓包中的所有单播都来自或发往 {}。</translation>
    </message>
    <message>
        <source>The capture may therefore miss what the {} send to each other.</source>
        <translation>因此抓包可能缺少 {}之间互相发送的内容。</translation>
    </message>
    <message>
        <source>{} sent {} for {}: {}.</source>
        <translation>{0} 为 {2} 发送了 {1}：{3}。</translation>
    </message>
    <message>
        <source>The wrong part is: {}.</source>
        <translation>出错的部分是：{}。</translation>
    </message>
    <message>
        <source>The snap length cut off parts of datagrams, which may have held messages that explain this.</source>
        <translation>截取长度截断了部分数据报，其中可能有能解释此现象的报文。</translation>
    </message>
    <message>
        <source>Requests without a reply: {count}.</source>
        <translation>没有回复的请求：{count}。</translation>
    </message>
    <message>
        <source>Requests with a reply: {count}.</source>
        <translation>有回复的请求：{count}。</translation>
    </message>
    <message>
        <source>{consumer} asks {times} in {duration} for the announcements of the writers in {provider}, and never gets them.</source>
        <translation>{consumer} 在 {duration} 内请求 {provider} 中写者的通告 {times}，但始终没有收到。</translation>
    </message>
    <message>
        <source>{provider} asks {times} in {duration} for the announcements of the readers in {consumer}, and never gets them.</source>
        <translation>{provider} 在 {duration} 内请求 {consumer} 中读者的通告 {times}，但始终没有收到。</translation>
    </message>
    <message>
        <source>{provider} offers the announcements of its writers {times} in {duration}, but {consumer} never acknowledges them.</source>
        <translation>{provider} 在 {duration} 内提供其写者的通告 {times}，但 {consumer} 从未确认。</translation>
    </message>
    <message>
        <source>{consumer} offers the announcements of its readers {times} in {duration}, but {provider} never acknowledges them.</source>
        <translation>{consumer} 在 {duration} 内提供其读者的通告 {times}，但 {provider} 从未确认。</translation>
    </message>
    <message>
        <source>{consumer} announces itself.</source>
        <translation>{consumer} 通告了自己。</translation>
    </message>
    <message>
        <source>{provider} and {consumer} announce themselves.</source>
        <translation>{provider} 和 {consumer} 都通告了自己。</translation>
    </message>
    <message>
        <source>Each one sends messages that are addressed to the other.</source>
        <translation>双方都发送了指明给对方的报文。</translation>
    </message>
    <message>
        <source>Each one acknowledges the other&apos;s announcement.</source>
        <translation>双方都确认了对方的通告。</translation>
    </message>
    <message>
        <source>The receiver never replies to the request, so it probably rejects the sender&apos;s certificate or permissions.</source>
        <translation>接收方从未回复请求，可能是它拒绝了发送方的证书或权限。</translation>
    </message>
    <message>
        <source>The receiver never confirms the reply, so it probably rejects the sender&apos;s certificate or permissions.</source>
        <translation>接收方从未确认回复，可能是它拒绝了发送方的证书或权限。</translation>
    </message>
    <message>
        <source>The receiver does not accept the final message.</source>
        <translation>接收方没有接受最终报文。</translation>
    </message>
    <message>
        <source>The receiver does not go on with the handshake.</source>
        <translation>接收方没有继续握手。</translation>
    </message>
    <message>
        <source>{} uses a Discovery Server, but the other participant uses simple discovery.</source>
        <translation>{} 使用 Discovery Server，而另一个参与者使用简单发现。</translation>
    </message>
    <message>
        <source>Right after they had matched, {} asked again for their first samples, and got them within {}.</source>
        <translation>刚匹配后，{}再次请求了最初的样本，并在 {} 内收到。</translation>
    </message>
    <message>
        <source>This is usual while a system starts. The topics are {}.</source>
        <translation>这在系统启动时很常见。涉及的主题是 {}。</translation>
    </message>
    <message>
        <source>The writer in {} sent the sample again, so it arrived {} late.</source>
        <translation>{} 中的写者重发了该样本，因此它晚到了 {}。</translation>
    </message>
    <message>
        <source>The writer in {} sent each sample again, so they arrived up to {} late.</source>
        <translation>{} 中的写者重发了每个样本，因此它们最多晚到了 {}。</translation>
    </message>
    <message>
        <source>The writer in {} sent it again, so it was lost behind the capture point or the reader had no room for it.</source>
        <translation>{} 中的写者已重发，因此它是在抓包点之后丢失的，或者读者没有空间存放它。</translation>
    </message>
    <message>
        <source>{}: the writer in {} never sent {}, and its HEARTBEAT told the reader in {} not to wait.</source>
        <translation>{}：{} 中的写者从未发送{}，而它的 HEARTBEAT 告诉 {} 中的读者不必等待。</translation>
    </message>
    <message>
        <source>{} announces itself only every {}, but its lease is {}.</source>
        <translation>{} 每 {} 才通告一次自己，但其租约是 {}。</translation>
    </message>
    <message>
        <source>It sends nothing in between, so its peers drop it and find it again each time.</source>
        <translation>它在此期间不发送任何报文，因此对端每次都会删除它，然后再次发现它。</translation>
    </message>
    <message>
        <source>The multicast announcements of {} came every {}, but they stopped at {}.</source>
        <translation>{} 的组播通告每 {} 一次，但在 {} 停止了。</translation>
    </message>
    <message>
        <source>Its unicast messages went on for {} more.</source>
        <translation>它的单播报文又持续了 {}。</translation>
    </message>
    <message>
        <source>{} announces a locator at {}, but no host answers for that address.</source>
        <translation>{} 通告了位于 {} 的定位器，但没有主机应答该地址。</translation>
    </message>
    <message>
        <source>Its peers asked {} for the MAC address.</source>
        <translation>其对端请求 MAC 地址 {}。</translation>
    </message>
    <message>
        <source>{} had forgotten {} and asked {} for its endpoints again, but never got them.</source>
        <translation>{} 已遗忘 {}，并再次请求其端点 {}，但始终没有收到。</translation>
    </message>
    <message>
        <source>The forgotten participant has a lease of {}, and the other one has a lease of {}.</source>
        <translation>被遗忘的参与者的租约是 {}，另一方的租约是 {}。</translation>
    </message>
    <message>
        <source>{} sent {} of the security handshake to {} in {}, and no key exchange followed.</source>
        <translation>{0} 在 {3} 内向 {2} 发送了安全握手的 {1}，之后没有密钥交换。</translation>
    </message>
    <message>
        <source>{} uses DDS Security, but {} does not.</source>
        <translation>{} 使用 DDS Security，而 {} 没有使用。</translation>
    </message>
    <message>
        <source>The secure participant neither gives nor takes any endpoint.</source>
        <translation>启用安全的参与者既不给出也不接受任何端点。</translation>
    </message>
    <message>
        <source>{} and {} are on different hosts, but their GUID prefixes both start with {}.</source>
        <translation>{} 和 {} 位于不同主机，但它们的 GUID 前缀都以 {} 开头。</translation>
    </message>
    <message>
        <source>So Fast DDS takes them for one host and uses shared memory, and nothing passes between them.</source>
        <translation>因此 Fast DDS 把它们当作同一主机并使用共享内存，两者之间没有任何数据通过。</translation>
    </message>
    <message>
        <source>{}: the reader in {} asked {} for {}, over {}.</source>
        <translation>{0}：{1} 中的读者在 {4} 内请求{3}，共 {2}。</translation>
    </message>
    <message>
        <source>The writer in {} sent neither the data nor a GAP for it, so the reader holds back all later samples.</source>
        <translation>{} 中的写者既没有发送数据，也没有为其发送 GAP，因此读者扣留了之后的所有样本。</translation>
    </message>
    <message>
        <source>/{}: the server in {} never replied to {} of {} from {}.</source>
        <translation>/{0}：{1} 中的服务端从未回复来自 {4} 的 {3}中的 {2} 个。</translation>
    </message>
    <message>
        <source>{}: the HEARTBEAT count of the writer in {} went back at {}.</source>
        <translation>{}：{} 中写者的 HEARTBEAT 计数在 {} 回退了。</translation>
    </message>
    <message>
        <source>{}: the ACKNACK count of the reader in {} went back at {}.</source>
        <translation>{}：{} 中读者的 ACKNACK 计数在 {} 回退了。</translation>
    </message>
    <message>
        <source>{} has ignored {} since then.</source>
        <translation>此后 {} 忽略了 {}。</translation>
    </message>
    <message>
        <source>{}: the writer in {} and the reader in {} exchange HEARTBEATs and ACKNACKs although nothing changes.</source>
        <translation>{}：{} 中的写者和 {} 中的读者不断交换 HEARTBEAT 和 ACKNACK，但没有任何变化。</translation>
    </message>
    <message>
        <source>A hundred rounds took at most {}.</source>
        <translation>一百个来回最多用了 {}。</translation>
    </message>
    <message>
        <source>{}: the writer in {} sends {}, but the reader in {} has not announced that it can read it.</source>
        <translation>{}：{} 中的写者发送 {}，但 {} 中的读者没有通告自己能读取它。</translation>
    </message>
    <message>
        <source>{}: by the clock of the reader in {}, each sample of the writer in {} is at least {} old when it arrives.</source>
        <translation>{}：按 {} 中读者的时钟，{} 中写者的每个样本到达时至少已存在 {}。</translation>
    </message>
    <message>
        <source>The lifespan is only {}.</source>
        <translation>而生存期只有 {}。</translation>
    </message>
    <message>
        <source>{}: the writer in {} and the reader in {} have the same type name, but different ROS 2 type hashes.</source>
        <translation>{}：{} 中的写者和 {} 中的读者类型名相同，但 ROS 2 类型哈希不同。</translation>
    </message>
    <message>
        <source>{}: the server in {} wrote a reply before it knew the reply reader of the client in {}.</source>
        <translation>{}：{} 中的服务端在得知 {} 中客户端的回复读者之前就写入了回复。</translation>
    </message>
    <message>
        <source>That reply was never sent, so the client still waits for it.</source>
        <translation>该回复从未发出，因此客户端仍在等待。</translation>
    </message>
    <message>
        <source>{}: the writer in {} keeps earlier samples, but the reader in {} is VOLATILE and joined later.</source>
        <translation>{}：{} 中的写者保留了较早的样本，但 {} 中的读者是 VOLATILE，且加入得更晚。</translation>
    </message>
    <message>
        <source>No sample was written after that, so the reader has received nothing.</source>
        <translation>之后没有写入新样本，因此读者什么也没有收到。</translation>
    </message>
    <message>
        <source>{}: the writer in {} started its sequence numbers again at {}, with the same GUID and no goodbye.</source>
        <translation>{}：{} 中的写者在 {} 重新开始了序列号，GUID 不变，也没有告别。</translation>
    </message>
    <message>
        <source>Readers take {} for old ones and drop them.</source>
        <translation>读者把 {}当作旧样本并丢弃。</translation>
    </message>
    <message>
        <source>{}: the writer in {} sent fragments of one sample that differ in the sample size, the fragment size or the bytes where they overlap.</source>
        <translation>{}：{} 中的写者发送的同一样本的分片，在样本大小、分片大小或重叠处的字节上不一致。</translation>
    </message>
    <message>
        <source>{}: the writer in {} has manual liveliness with a lease of {}.</source>
        <translation>{}：{} 中的写者使用手动活跃性，租约为 {}。</translation>
    </message>
    <message>
        <source>From {}, it neither wrote nor asserted its liveliness for up to {}.</source>
        <translation>从 {} 起，它既未写入也未声明活跃性，最长达 {}。</translation>
    </message>
    <message>
        <source>{}: the writer in {} has strength {}, but the writer in {} has strength {}.</source>
        <translation>{}：{} 中写者的强度为 {}，而 {} 中写者的强度为 {}。</translation>
    </message>
    <message>
        <source>Both write the same instance.</source>
        <translation>两者写入同一个实例。</translation>
    </message>
    <message>
        <source>Without the type, the capture does not show whether both write the same instance.</source>
        <translation>没有类型，抓包无法表明两者是否写入同一个实例。</translation>
    </message>
    <message>
        <source>The capture lacks the reader&apos;s announcement. The writer may leave these samples out because that reader has a filter.</source>
        <translation>抓包中没有读者的通告。写者可能因为该读者有过滤器而略去这些样本。</translation>
    </message>
    <message>
        <source>It is a client of a Discovery Server and renews its lease only there, which the capture does not see.</source>
        <translation>它是 Discovery Server 的客户端，只在那里续租，而抓包看不到这些报文。</translation>
    </message>
    <message>
        <source>The two may be meant to stay apart.</source>
        <translation>两者可能本来就应当互相隔离。</translation>
    </message>
    <message>
        <source>Another of its locators works, but the copies for this one can fill a sender&apos;s socket buffer.</source>
        <translation>它的另一个定位器可用，但发往此定位器的副本可能占满发送方的套接字缓冲区。</translation>
    </message>
    <message>
        <source>Positive acknowledgements</source>
        <translation>肯定确认</translation>
    </message>
    <message>
        <source>disabled</source>
        <translation>已禁用</translation>
    </message>
    <message>
        <source>The reader disables positive acknowledgements, but the writer does not.</source>
        <translation>读者禁用了肯定确认，而写者没有。</translation>
    </message>
    <message>
        <source>Both partitions are {}, but a pattern never matches another pattern.</source>
        <translation>两个分区都是 {}，但通配模式永远不会匹配另一个通配模式。</translation>
    </message>
    <message>
        <source>Their types or QoS are incompatible.</source>
        <translation>它们的类型或 QoS 不兼容。</translation>
    </message>
    <message>
        <source>The reader sends ACKNACKs to the writer, so it accepts the writer.</source>
        <translation>读者向写者发送 ACKNACK，说明它接受了该写者。</translation>
    </message>
    <message>
        <source>Their QoS are compatible and each has learned of the other, but the capture has no HEARTBEAT and no ACKNACK between them. One of them may ignore the other, or their data ports may be blocked.</source>
        <translation>它们的 QoS 兼容，且都已得知对方，但抓包中没有两者之间的 HEARTBEAT 和 ACKNACK。可能一方忽略了另一方，或者它们的数据端口被阻断。</translation>
    </message>
    <message>
        <source>Their types and QoS are compatible.</source>
        <translation>它们的类型和 QoS 兼容。</translation>
    </message>
    <message>
        <source>The samples go to {place}, {count} in all.</source>
        <translation>发往 {place} 的样本：{count}。</translation>
    </message>
    <message>
        <source>{consumer} asks {times} in {duration} for a HEARTBEAT, but the writer sends nothing to the reader&apos;s address.</source>
        <translation>{consumer} 在 {duration} 内请求 HEARTBEAT {times}，但写者没有向读者的地址发送任何报文。</translation>
    </message>
    <message>
        <source>The reader acknowledges the samples up to number {count}.</source>
        <translation>读者确认了直到编号 {count} 的样本。</translation>
    </message>
    <message>
        <source>The writer asks {times} in {duration} for an acknowledgement, but the reader in {consumer} never answers. A firewall may drop the writer&apos;s messages, or the reader has not matched the writer.</source>
        <translation>写者在 {duration} 内请求确认 {times}，但 {consumer} 中的读者从未应答。可能是防火墙丢弃了写者的报文，或者读者没有匹配该写者。</translation>
    </message>
    <message>
        <source>The samples to the reader&apos;s address {place} stop, although the writer goes on sending to other addresses.</source>
        <translation>发往读者地址 {place} 的样本停止了，而写者仍在向其他地址发送。</translation>
    </message>
    <message>
        <source>The writer sends its samples to other addresses, but none to the reader&apos;s address {place}.</source>
        <translation>写者向其他地址发送样本，但没有发往读者的地址 {place}。</translation>
    </message>
    <message>
        <source>The reader asks {times} in {duration} for a HEARTBEAT, but the writer sends only samples. A reliable reader may deliver nothing before its first HEARTBEAT.</source>
        <translation>读者在 {duration} 内请求 HEARTBEAT {times}，但写者只发送样本。可靠读者在收到第一个 HEARTBEAT 之前可能不会交付任何样本。</translation>
    </message>
    <message>
        <source>The reader asks {times} in {duration} for more, although the writer has sent more. The messages are lost behind the capture point, or the reader rejects them.</source>
        <translation>读者在 {duration} 内请求更多样本 {times}，而写者已经发送了更多。这些报文在抓包点之后丢失，或者被读者拒绝。</translation>
    </message>
    <message>
        <source>The capture shows no reason to discard them.</source>
        <translation>抓包中没有丢弃它们的理由。</translation>
    </message>
    <message>
        <source>Both participants announce themselves</source>
        <translation>两个参与者都通告自己</translation>
    </message>
    <message>
        <source>Each participant hears the other</source>
        <translation>每个参与者都收到对方的报文</translation>
    </message>
    <message>
        <source>Each learns the other&apos;s endpoint</source>
        <translation>双方都得知对方的端点</translation>
    </message>
    <message>
        <source>The writer and the reader match</source>
        <translation>写者和读者匹配</translation>
    </message>
    <message>
        <source>The writer sends to the reader&apos;s address</source>
        <translation>写者向读者的地址发送</translation>
    </message>
    <message>
        <source>The reader acknowledges the samples</source>
        <translation>读者确认样本</translation>
    </message>
    <message>
        <source>The server replies to each request</source>
        <translation>服务端回复每个请求</translation>
    </message>
    <message>
        <source>The service is offered</source>
        <translation>服务已提供</translation>
    </message>
    <message>
        <source>The client hears the Offer</source>
        <translation>客户端收到 Offer</translation>
    </message>
    <message>
        <source>The client subscribes</source>
        <translation>客户端订阅</translation>
    </message>
    <message>
        <source>The client gets a SubscribeAck</source>
        <translation>客户端收到 SubscribeAck</translation>
    </message>
    <message>
        <source>Events go to the client&apos;s endpoint</source>
        <translation>事件发往客户端的端点</translation>
    </message>
    <message>
        <source>The events go on without loss</source>
        <translation>事件持续且没有丢失</translation>
    </message>
    <message>
        <source>The client renews its subscription</source>
        <translation>客户端续订</translation>
    </message>
    <message>
        <source>The request goes to the offered endpoint</source>
        <translation>请求发往所提供的端点</translation>
    </message>
    <message>
        <source>One answer comes back in time</source>
        <translation>及时返回一个应答</translation>
    </message>
    <message>
        <source>The network accepts the messages</source>
        <translation>网络接受报文</translation>
    </message>
    <message>
        <source>Nothing makes the receiver discard them</source>
        <translation>接收方没有理由丢弃它们</translation>
    </message>
    <message>
        <source>the capture lacks some of the messages</source>
        <translation>抓包缺少部分报文</translation>
    </message>
    <message>
        <source>The capture lacks these messages. It may have started later, or at a point that they do not pass.</source>
        <translation>抓包中没有这些报文。抓包可能开始得较晚，或者这些报文不经过抓包点。</translation>
    </message>
    <message>
        <source>the capture may miss one direction</source>
        <translation>抓包可能缺少一个方向</translation>
    </message>
    <message>
        <source>The capture has no unicast in this direction, so it may miss these messages.</source>
        <translation>抓包中没有该方向的单播，因此可能缺少这些报文。</translation>
    </message>
    <message>
        <source>both ends are on one host</source>
        <translation>两端在同一主机上</translation>
    </message>
    <message>
        <source>Both ends are on one host, so they may use shared memory or another interface.</source>
        <translation>两端在同一主机上，因此它们可能使用共享内存或另一个接口。</translation>
    </message>
    <message>
        <source>messages are encrypted or cut off</source>
        <translation>报文已加密或被截断</translation>
    </message>
    <message>
        <source>Messages are encrypted, vendor-specific or cut off, so the capture cannot show this.</source>
        <translation>报文已加密、属于厂商专有或被截断，因此抓包无法表明这一点。</translation>
    </message>
    <message>
        <source>no reaction was due yet</source>
        <translation>还没到应有反应的时间</translation>
    </message>
    <message>
        <source>No reaction was due before the capture ended or one of the two left.</source>
        <translation>在抓包结束或其中一方离开之前，还没到应有反应的时间。</translation>
    </message>
    <message>
        <source>no writer is known</source>
        <translation>没有已知的写者</translation>
    </message>
    <message>
        <source>The capture has no writer of this topic while the reader exists.</source>
        <translation>在读者存在期间，抓包中没有该主题的写者。</translation>
    </message>
    <message>
        <source>nothing was sent</source>
        <translation>没有发送任何内容</translation>
    </message>
    <message>
        <source>{provider} has sent nothing for {consumer}. That is normal if it has nothing new to send.</source>
        <translation>{provider} 没有为 {consumer} 发送任何内容。如果它没有新内容要发送，这是正常的。</translation>
    </message>
    <message>
        <source>best-effort readers do not acknowledge</source>
        <translation>尽力而为的读者不做确认</translation>
    </message>
    <message>
        <source>The reader sends no acknowledgements, so only its application knows what has arrived.</source>
        <translation>读者不发送确认，因此只有它的应用程序知道收到了什么。</translation>
    </message>
    <message>
        <source>fire-and-forget calls have no answer</source>
        <translation>即发即弃的调用没有应答</translation>
    </message>
    <message>
        <source>A fire-and-forget call has no answer, so only the server knows whether it has arrived.</source>
        <translation>即发即弃的调用没有应答，因此只有服务端知道它是否到达。</translation>
    </message>
    <message>
        <source>the client does not use the service</source>
        <translation>客户端没有使用该服务</translation>
    </message>
    <message>
        <source>{consumer} neither subscribes nor calls, so nothing shows whether it has heard an Offer.</source>
        <translation>{consumer} 既不订阅也不调用，因此无法得知它是否收到了 Offer。</translation>
    </message>
    <message>
        <source>the capture is an extract</source>
        <translation>抓包是摘录</translation>
    </message>
    <message>
        <source>The capture is an extract, and these messages may have been left out.</source>
        <translation>抓包是摘录，这些报文可能已被略去。</translation>
    </message>
    <message>
        <source>a finding casts doubt on it</source>
        <translation>有诊断对此存疑</translation>
    </message>
    <message>
        <source>an earlier step fails</source>
        <translation>之前的步骤失败</translation>
    </message>
    <message>
        <source>This is not judged, because an earlier step fails.</source>
        <translation>由于之前的步骤失败，此步骤不作判断。</translation>
    </message>
    <message>
        <source>ok</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>The capture does not show this step, but a later step proves it.</source>
        <translation>抓包没有显示此步骤，但之后的步骤证明了它。</translation>
    </message>
    <message>
        <source>{} from {} to {}</source>
        <translation>{}，从 {} 到 {}</translation>
    </message>
    <message>
        <source>Discovery between {} and {}</source>
        <translation>{} 与 {} 之间的发现</translation>
    </message>
    <message>
        <source>{} of {}, called by {}</source>
        <translation>{1} 的 {0}，由 {2} 调用</translation>
    </message>
    <message>
        <source>{} tries to reach {} on {}</source>
        <translation>{0} 试图访问 {2} 上的 {1}</translation>
    </message>
    <message>
        <source>{} eventgroup {}</source>
        <translation>{} 事件组 {}</translation>
    </message>
    <message>
        <source>{}: the step &quot;{}&quot; fails.</source>
        <translation>{}：步骤“{}”失败。</translation>
    </message>
    <message>
        <source>{} asked {} for the MAC address of {}, and got no reply.</source>
        <translation>{0} 请求 {2} 的 MAC 地址 {1}，没有得到回复。</translation>
    </message>
    <message>
        <source>That host keeps sending, but no unicast can be sent to it.</source>
        <translation>该主机仍在发送，但无法向它发送单播。</translation>
    </message>
    <message>
        <source>{} rejected messages to {} with ICMP {}, although that endpoint was still announced.</source>
        <translation>{0} 用 ICMP 拒绝了发往 {1} 的报文 {2}，而该端点当时仍处于通告状态。</translation>
    </message>
    <message>
        <source>No program listens on that port, or a firewall rejects it.</source>
        <translation>没有程序监听该端口，或者防火墙拒绝了它。</translation>
    </message>
    <message>
        <source>The code is &quot;prohibited&quot;, which a firewall sends.</source>
        <translation>代码是“prohibited”，这是防火墙发送的。</translation>
    </message>
    <message>
        <source>The packets are larger than the MTU of the next link.</source>
        <translation>数据包大于下一段链路的 MTU。</translation>
    </message>
    <message>
        <source>The TTL or hop limit of the packets is too low for the route.</source>
        <translation>数据包的 TTL 或跳数限制对该路由来说太小。</translation>
    </message>
    <message>
        <source>The host or its network cannot be reached.</source>
        <translation>主机或其网络不可达。</translation>
    </message>
    <message>
        <source>The UDP checksums of {} are wrong, and no other host reacts to its messages.</source>
        <translation>{} 的 UDP 校验和错误，且没有其他主机对它的报文作出反应。</translation>
    </message>
    <message>
        <source>They are not the partial sums that checksum offloading leaves, so receivers drop these datagrams.</source>
        <translation>它们不是校验和卸载留下的部分和，因此接收方会丢弃这些数据报。</translation>
    </message>
    <message>
        <source>The address {} is used in turn by {} and {}.</source>
        <translation>地址 {} 被 {} 和 {} 轮流使用。</translation>
    </message>
    <message>
        <source>{} sends in VLAN {}, but {} sends in VLAN {}, and no unicast passes between them.</source>
        <translation>{} 在 VLAN {} 中发送，而 {} 在 VLAN {} 中发送，两者之间没有单播通过。</translation>
    </message>
    <message>
        <source>{}: the events go to the multicast group {}, but the subscriber {} never joins that group.</source>
        <translation>{}：事件发往组播组 {}，但订阅者 {} 从未加入该组。</translation>
    </message>
    <message>
        <source>The capture has its membership reports for other groups.</source>
        <translation>抓包中有它对其他组的成员报告。</translation>
    </message>
    <message>
        <source>{}: {} offers TCP port {}, but it refused {} in {}.</source>
        <translation>{0}：{1} 提供 TCP 端口 {2}，但它在 {4} 内拒绝了 {3}。</translation>
    </message>
    <message>
        <source>{} stopped reading its TCP connection to {} at {}.</source>
        <translation>{0} 在 {2} 停止读取它到 {1} 的 TCP 连接。</translation>
    </message>
    <message>
        <source>Its receive window stayed at zero for at least {}.</source>
        <translation>它的接收窗口保持为零至少 {}。</translation>
    </message>
    <message>
        <source>ICMP errors reject the messages to {place} {times}.</source>
        <translation>ICMP 错误拒绝了发往 {place} 的报文 {times}。</translation>
    </message>
    <message>
        <source>The sender asks {times} for the MAC address of {address} and gets no reply, so it cannot send to {place}.</source>
        <translation>发送方请求 {address} 的 MAC 地址 {times}，没有得到回复，因此无法向 {place} 发送。</translation>
    </message>
    <message>
        <source>A connection to {place} is tried {times} in {duration}, and no SYN is answered. A firewall may drop them.</source>
        <translation>在 {duration} 内尝试连接 {place} {times}，没有一个 SYN 得到应答。可能是防火墙丢弃了它们。</translation>
    </message>
    <message>
        <source>A connection to {place} is tried {times} in {duration}, and it is refused.</source>
        <translation>在 {duration} 内尝试连接 {place} {times}，均被拒绝。</translation>
    </message>
    <message>
        <source>TCP sends the same bytes to {place} again {times} in {duration}, so they do not arrive. If smaller segments arrive, check the MTU.</source>
        <translation>TCP 在 {duration} 内向 {place} 重发相同的字节 {times}，说明它们没有到达。如果较小的报文段能到达，请检查 MTU。</translation>
    </message>
    <message>
        <source>The UDP checksums of the datagrams to {place} are wrong, although other datagrams of the sender are right.</source>
        <translation>发往 {place} 的数据报的 UDP 校验和错误，而该发送方的其他数据报是正确的。</translation>
    </message>
    <message>
        <source>The frames to {place} go to a MAC address that is not that of {address}. Check the sender&apos;s ARP table.</source>
        <translation>发往 {place} 的帧使用的 MAC 地址不属于 {address}。请检查发送方的 ARP 表。</translation>
    </message>
    <message>
        <source>The frames to {place} are in a VLAN in which {address} never sends.</source>
        <translation>发往 {place} 的帧所在的 VLAN 中，{address} 从未发送过。</translation>
    </message>
    <message>
        <source>The capture has no ICMP error or other sign of trouble on the way.</source>
        <translation>抓包中没有 ICMP 错误，也没有其他途中出问题的迹象。</translation>
    </message>
    <message>
        <source>MAC addresses</source>
        <translation>MAC 地址</translation>
    </message>
    <message>
        <source>VLANs</source>
        <translation>所在 VLAN</translation>
    </message>
    <message>
        <source>Authenticated with</source>
        <translation>已认证的对端</translation>
    </message>
    <message>
        <source>Handshake unfinished with</source>
        <translation>握手未完成的对端</translation>
    </message>
    <message>
        <source>Delivery failed</source>
        <translation>交付失败</translation>
    </message>
    <message>
        <source>The steps before the named one are in order, so look for the fault there. &quot;Why Does It Not Arrive?&quot; and the command explain show all steps.</source>
        <translation>所指步骤之前的步骤都正常，请在该步骤查找故障。“为什么没有到达？”和 explain 命令会显示所有步骤。</translation>
    </message>
    <message>
        <source>Address not resolved</source>
        <translation>地址未解析</translation>
    </message>
    <message>
        <source>Check whether that host answers ARP or neighbour solicitations, and whether both hosts have the same subnet mask and VLAN.</source>
        <translation>检查该主机是否应答 ARP 或邻居请求，以及两台主机的子网掩码和 VLAN 是否相同。</translation>
    </message>
    <message>
        <source>Rejected by ICMP</source>
        <translation>被 ICMP 拒绝</translation>
    </message>
    <message>
        <source>Check that the program listens on the port that it announces, and check the firewall of that host.</source>
        <translation>检查程序是否在它通告的端口上监听，并检查该主机的防火墙。</translation>
    </message>
    <message>
        <source>Wrong checksums</source>
        <translation>校验和错误</translation>
    </message>
    <message>
        <source>Check how that host computes UDP checksums, and the offload settings of its interface.</source>
        <translation>检查该主机如何计算 UDP 校验和，以及其接口的卸载设置。</translation>
    </message>
    <message>
        <source>Duplicate IP address</source>
        <translation>IP 地址重复</translation>
    </message>
    <message>
        <source>Give each host an address of its own. Until then, unicast reaches only the host that answered ARP last.</source>
        <translation>为每台主机分配各自的地址。在此之前，单播只会到达最后应答 ARP 的主机。</translation>
    </message>
    <message>
        <source>Different VLANs</source>
        <translation>VLAN 不同</translation>
    </message>
    <message>
        <source>Put both hosts into the same VLAN, or route between the two VLANs.</source>
        <translation>把两台主机放入同一个 VLAN，或在两个 VLAN 之间设置路由。</translation>
    </message>
    <message>
        <source>Multicast group not joined</source>
        <translation>未加入组播组</translation>
    </message>
    <message>
        <source>The client must join the group that the SubscribeAck names. Check its multicast configuration and route.</source>
        <translation>客户端必须加入 SubscribeAck 指定的组。请检查其组播配置和路由。</translation>
    </message>
    <message>
        <source>Connection refused</source>
        <translation>连接被拒绝</translation>
    </message>
    <message>
        <source>Check that the server listens on the TCP port that it offers, and that no firewall resets the connections.</source>
        <translation>检查服务端是否在它提供的 TCP 端口上监听，以及是否有防火墙重置连接。</translation>
    </message>
    <message>
        <source>Receiver does not read</source>
        <translation>接收方不读取</translation>
    </message>
    <message>
        <source>Check whether the receiving application is blocked. The sender can send nothing until it reads again.</source>
        <translation>检查接收方应用程序是否被阻塞。在它恢复读取之前，发送方无法发送。</translation>
    </message>
    <message>
        <source>Request unanswered</source>
        <translation>请求未获应答</translation>
    </message>
    <message>
        <source>The writer must answer with the sample, or with a GAP that covers it. Check its history and resource limits, and whether the ACKNACKs reach it.</source>
        <translation>写者必须以样本或覆盖该样本的 GAP 应答。请检查其历史和资源限制，以及 ACKNACK 是否到达它。</translation>
    </message>
    <message>
        <source>GUID reused</source>
        <translation>GUID 被重用</translation>
    </message>
    <message>
        <source>A restarted participant needs a new GUID prefix. Check for a fixed prefix, or for a container that always has the same process id.</source>
        <translation>重启的参与者需要新的 GUID 前缀。请检查是否使用了固定前缀，或容器的进程号是否总是相同。</translation>
    </message>
    <message>
        <source>Count went back</source>
        <translation>计数回退</translation>
    </message>
    <message>
        <source>A stack ignores a HEARTBEAT or an ACKNACK unless its count is higher than before. The sender must keep counting up.</source>
        <translation>除非计数比之前大，否则协议栈会忽略 HEARTBEAT 或 ACKNACK。发送方必须持续递增计数。</translation>
    </message>
    <message>
        <source>HEARTBEAT storm</source>
        <translation>HEARTBEAT 风暴</translation>
    </message>
    <message>
        <source>One side should set the Final flag when it needs no answer. Check the response delays of both stacks.</source>
        <translation>一方在不需要应答时应设置 Final 标志。请检查两个协议栈的响应延迟。</translation>
    </message>
    <message>
        <source>Rediscovery incomplete</source>
        <translation>重新发现不完整</translation>
    </message>
    <message>
        <source>A participant must announce its endpoints again when it is asked. Equal leases on both sides avoid this case.</source>
        <translation>参与者在被请求时必须再次通告其端点。双方使用相同的租约可避免这种情况。</translation>
    </message>
    <message>
        <source>Lease too short</source>
        <translation>租约太短</translation>
    </message>
    <message>
        <source>Make the lease several times as long as the announcement period.</source>
        <translation>把租约设为通告周期的数倍。</translation>
    </message>
    <message>
        <source>Same host id</source>
        <translation>主机标识相同</translation>
    </message>
    <message>
        <source>Start the processes after the network is up, or turn the shared memory transport off.</source>
        <translation>在网络就绪之后再启动进程，或关闭共享内存传输。</translation>
    </message>
    <message>
        <source>Unexpected representation</source>
        <translation>意外的数据表示</translation>
    </message>
    <message>
        <source>Configure the same data representation for the writer and the reader.</source>
        <translation>为写者和读者配置相同的数据表示。</translation>
    </message>
    <message>
        <source>Fragments disagree</source>
        <translation>分片不一致</translation>
    </message>
    <message>
        <source>A reader drops such a sample. Check whether the writer changes a sample while it sends it.</source>
        <translation>读者会丢弃这样的样本。请检查写者是否在发送过程中修改了样本。</translation>
    </message>
    <message>
        <source>Multicast stopped</source>
        <translation>组播停止</translation>
    </message>
    <message>
        <source>A switch with IGMP snooping and no querier stops forwarding a group after some minutes. Add a querier, or turn snooping off.</source>
        <translation>启用了 IGMP 侦听但没有查询器的交换机会在几分钟后停止转发组播组。请添加查询器，或关闭侦听。</translation>
    </message>
    <message>
        <source>Samples expire</source>
        <translation>样本过期</translation>
    </message>
    <message>
        <source>Synchronize the clocks of the two hosts, or make the lifespan longer. Fast DDS drops such samples.</source>
        <translation>同步两台主机的时钟，或延长生存期。Fast DDS 会丢弃这样的样本。</translation>
    </message>
    <message>
        <source>Liveliness lost</source>
        <translation>活跃性丢失</translation>
    </message>
    <message>
        <source>With manual liveliness, the application must write or assert liveliness within each lease.</source>
        <translation>使用手动活跃性时，应用程序必须在每个租约内写入或声明活跃性。</translation>
    </message>
    <message>
        <source>Authentication failed</source>
        <translation>认证失败</translation>
    </message>
    <message>
        <source>Check that both certificates come from the same authority and are valid, and read the log of the participant that does not answer.</source>
        <translation>检查两个证书是否来自同一个颁发机构且有效，并查看未应答的参与者的日志。</translation>
    </message>
    <message>
        <source>Security on one side only</source>
        <translation>只有一方启用安全</translation>
    </message>
    <message>
        <source>Turn DDS Security on for both participants, or allow unauthenticated participants in the governance file.</source>
        <translation>为两个参与者都启用 DDS Security，或在 governance 文件中允许未认证的参与者。</translation>
    </message>
    <message>
        <source>Type hash differs</source>
        <translation>类型哈希不同</translation>
    </message>
    <message>
        <source>Build both nodes from the same version of the message definition.</source>
        <translation>用同一版本的消息定义构建两个节点。</translation>
    </message>
    <message>
        <source>Reply written too early</source>
        <translation>回复写入过早</translation>
    </message>
    <message>
        <source>The client should wait until the server has matched its reply reader, or repeat the request after a timeout.</source>
        <translation>客户端应等到服务端匹配了它的回复读者，或在超时后重发请求。</translation>
    </message>
    <message>
        <source>Call unanswered</source>
        <translation>调用未获回复</translation>
    </message>
    <message>
        <source>Check whether the server&apos;s executor spins and its callback returns, and that both nodes use the same RMW implementation.</source>
        <translation>检查服务端的执行器是否在运行、其回调是否返回，以及两个节点是否使用相同的 RMW 实现。</translation>
    </message>
    <message>
        <source>History not requested</source>
        <translation>未请求历史</translation>
    </message>
    <message>
        <source>To get samples that were written earlier, the reader must be TRANSIENT_LOCAL too.</source>
        <translation>要获得较早写入的样本，读者也必须是 TRANSIENT_LOCAL。</translation>
    </message>
    <message>
        <source>Writer outranked</source>
        <translation>写者被更强的写者压制</translation>
    </message>
    <message>
        <source>With exclusive ownership, readers take an instance only from the strongest writer that is alive.</source>
        <translation>使用独占所有权时，读者只从存活的最强写者接收一个实例。</translation>
    </message>
    <message>
        <source>Offer not heard</source>
        <translation>未收到 Offer</translation>
    </message>
    <message>
        <source>Check the client&apos;s firewall and multicast route, and that it listens on the SD group and port.</source>
        <translation>检查客户端的防火墙和组播路由，以及它是否在 SD 组和端口上监听。</translation>
    </message>
    <message>
        <source>Not subscribed again</source>
        <translation>未重新订阅</translation>
    </message>
    <message>
        <source>A StopOffer ends all subscriptions, so the client must subscribe again at the next Offer.</source>
        <translation>StopOffer 会结束所有订阅，因此客户端必须在下一个 Offer 时重新订阅。</translation>
    </message>
    <message>
        <source>Subscription expired</source>
        <translation>订阅过期</translation>
    </message>
    <message>
        <source>The client must renew its subscription after each Offer. Check whether it still runs, and compare its TTL with the offer cycle.</source>
        <translation>客户端必须在每个 Offer 之后续订。请检查它是否仍在运行，并比较其 TTL 与 Offer 周期。</translation>
    </message>
    <message>
        <source>SD session id stuck</source>
        <translation>SD 会话 ID不变</translation>
    </message>
    <message>
        <source>The session id must rise with each SD message. Otherwise stacks such as vsomeip take each message for a reboot.</source>
        <translation>会话 ID必须随每个 SD 报文递增。否则 vsomeip 等协议栈会把每个报文当作重启。</translation>
    </message>
    <message>
        <source>TTL shorter than the offer cycle</source>
        <translation>TTL 短于 Offer 周期</translation>
    </message>
    <message>
        <source>Make the TTL several times as long as the offer cycle.</source>
        <translation>把 TTL 设为 Offer 周期的数倍。</translation>
    </message>
    <message>
        <source>Subscriber in another subnet</source>
        <translation>订阅者在另一个子网</translation>
    </message>
    <message>
        <source>vsomeip refuses endpoints outside its own subnet. Check the netmask in the server&apos;s configuration.</source>
        <translation>vsomeip 拒绝其子网之外的端点。请检查服务端配置中的子网掩码。</translation>
    </message>
    <message>
        <source>Events stopped</source>
        <translation>事件停止</translation>
    </message>
    <message>
        <source>Check whether the server&apos;s application still produces this event.</source>
        <translation>检查服务端的应用程序是否仍在产生该事件。</translation>
    </message>
    <message>
        <source>No events</source>
        <translation>没有事件</translation>
    </message>
    <message>
        <source>This is normal for events that are sent only on change. Otherwise, check that the server assigns its events to this eventgroup.</source>
        <translation>对于只在变化时发送的事件，这是正常的。否则，请检查服务端是否把事件分配给了该事件组。</translation>
    </message>
    <message>
        <source>Initial value missing</source>
        <translation>缺少初始值</translation>
    </message>
    <message>
        <source>Configure the notifier as a field, and give the field a value before the service is offered.</source>
        <translation>把通知器配置为字段，并在提供服务之前为字段赋值。</translation>
    </message>
    <message>
        <source>Events without subscription</source>
        <translation>没有订阅却发送事件</translation>
    </message>
    <message>
        <source>The server must stop sending when a subscription ends or its TTL runs out.</source>
        <translation>订阅结束或其 TTL 到期时，服务端必须停止发送。</translation>
    </message>
    <message>
        <source>Wrong port</source>
        <translation>端口错误</translation>
    </message>
    <message>
        <source>A request must go to the offered port, and its response must come from that port.</source>
        <translation>请求必须发往所提供的端口，其响应必须来自该端口。</translation>
    </message>
    <message>
        <source>Several responses</source>
        <translation>多个响应</translation>
    </message>
    <message>
        <source>A request has exactly one response, and a client takes only the first. Use events for further results.</source>
        <translation>一个请求只有一个响应，客户端只接受第一个。后续结果请使用事件。</translation>
    </message>
    <message>
        <source>Wrong unit of TP offsets</source>
        <translation>TP 偏移的单位错误</translation>
    </message>
    <message>
        <source>The upper 28 bits of the TP header count units of 16 bytes. Check for a division or a shift that is done twice, or not at all.</source>
        <translation>TP 头的高 28 位以 16 字节为单位。请检查除法或移位是否做了两次，或根本没做。</translation>
    </message>
    <message>
        <source>Bytes after the last message</source>
        <translation>最后一条报文之后有多余字节</translation>
    </message>
    <message>
        <source>Check that the Length field covers all bytes that the sender puts into the datagram.</source>
        <translation>检查 Length 字段是否涵盖了发送方放入数据报的所有字节。</translation>
    </message>
    <message>
        <source>The calls go to the offered endpoint {place}, {count} in all.</source>
        <translation>发往所提供端点 {place} 的调用：{count}。</translation>
    </message>
    <message>
        <source>The calls go to an endpoint that no Offer names. The service is offered at {place}.</source>
        <translation>调用发往的端点不在任何 Offer 中。该服务在 {place} 提供。</translation>
    </message>
    <message>
        <source>The calls go to {place}, {count} in all. No Offer names that endpoint, so it may be configured statically.</source>
        <translation>发往 {place} 的调用：{count}。没有 Offer 指定该端点，它可能是静态配置的。</translation>
    </message>
    <message>
        <source>Requests without an answer: {count}.</source>
        <translation>没有应答的请求：{count}。</translation>
    </message>
    <message>
        <source>Answers that are errors or come late: {count}.</source>
        <translation>出错或迟到的应答：{count}。</translation>
    </message>
    <message>
        <source>Requests with an answer: {count}.</source>
        <translation>有应答的请求：{count}。</translation>
    </message>
    <message>
        <source>The answers go to {place}, but the requests come from another port.</source>
        <translation>应答发往 {place}，但请求来自另一个端口。</translation>
    </message>
    <message>
        <source>{consumer} repeats a request {times} after it was answered, so it does not get or accept the answers.</source>
        <translation>{consumer} 在请求得到应答后又重发了 {times}，说明它没有收到或不接受这些应答。</translation>
    </message>
    <message>
        <source>{provider} offers the service.</source>
        <translation>{provider} 提供该服务。</translation>
    </message>
    <message>
        <source>No Offer matches the Find.</source>
        <translation>没有与该 Find 匹配的 Offer。</translation>
    </message>
    <message>
        <source>The Offer of {provider} had ended before {consumer} looked for the service, and no Offer follows.</source>
        <translation>{provider} 的 Offer 在 {consumer} 查找该服务之前已结束，之后没有新的 Offer。</translation>
    </message>
    <message>
        <source>{consumer} goes on to use the service.</source>
        <translation>{consumer} 随后使用了该服务。</translation>
    </message>
    <message>
        <source>{consumer} tries to reach the offered endpoint.</source>
        <translation>{consumer} 试图访问所提供的端点。</translation>
    </message>
    <message>
        <source>{consumer} uses {place} for service discovery, but {provider} sends its Offers to another group or port.</source>
        <translation>{consumer} 使用 {place} 进行服务发现，但 {provider} 把 Offer 发往另一个组或端口。</translation>
    </message>
    <message>
        <source>{consumer} looks for the service {times} more although it is offered, and never uses it.</source>
        <translation>服务已提供，但 {consumer} 又查找了 {times}，且从未使用它。</translation>
    </message>
    <message>
        <source>{} sent {} in a row with the same SD session id, {}.</source>
        <translation>{} 连续发送了 {}，其 SD 会话 ID都是 {}。</translation>
    </message>
    <message>
        <source>{} sent {} in which valid messages are followed by bytes that are no message.</source>
        <translation>{} 发送了 {}，其中有效报文之后跟着不是报文的字节。</translation>
    </message>
    <message>
        <source>{}: the Offers of {} have a TTL of {} s, but they are up to {} apart.</source>
        <translation>{}：{} 的 Offer 的 TTL 为 {} 秒，但其间隔最长达 {}。</translation>
    </message>
    <message>
        <source>The service ran out {}, although no SD message was lost.</source>
        <translation>该服务过期了 {}，而 SD 报文并没有丢失。</translation>
    </message>
    <message>
        <source>{}: {} looked for this service {} more while {} was offering it.</source>
        <translation>{0}：在 {3} 提供该服务期间，{1} 又查找了 {2}。</translation>
    </message>
    <message>
        <source>The client never subscribes or calls, so the Offers do not seem to reach it.</source>
        <translation>客户端从未订阅或调用，因此 Offer 似乎没有到达它。</translation>
    </message>
    <message>
        <source>{}: the subscription of {} to eventgroup {} ran out at {}, after its TTL of {} s.</source>
        <translation>{}：{} 对事件组 {} 的订阅在 {} 过期，其 TTL 为 {} 秒。</translation>
    </message>
    <message>
        <source>The Offers went on, but the client did not renew it.</source>
        <translation>Offer 仍在继续，但客户端没有续订。</translation>
    </message>
    <message>
        <source>{}: the StopOffer at {} ended the subscription of {} to eventgroup {}.</source>
        <translation>{}：{} 的 StopOffer 结束了 {} 对事件组 {} 的订阅。</translation>
    </message>
    <message>
        <source>The client is still active, but it has ignored {} since then.</source>
        <translation>客户端仍然活跃，但此后忽略了 {}。</translation>
    </message>
    <message>
        <source>{}: {} always refuses {}, but it grants eventgroup {} to {}, whose address is much closer to its own.</source>
        <translation>{0}：{1} 总是拒绝 {2}，却把事件组 {3} 授予地址与自己接近得多的 {4}。</translation>
    </message>
    <message>
        <source>The refused client is probably outside the server&apos;s subnet.</source>
        <translation>被拒绝的客户端可能在服务端的子网之外。</translation>
    </message>
    <message>
        <source>{}: {} was subscribed to eventgroup {} for {}, but no event was sent to it.</source>
        <translation>{}：{} 订阅了事件组 {}，持续 {}，但没有事件发给它。</translation>
    </message>
    <message>
        <source>{}: {} did not send the field {} to its new subscriber {}.</source>
        <translation>{}：{} 没有把字段 {} 发送给新的订阅者 {}。</translation>
    </message>
    <message>
        <source>The first value came {} after the Subscribe.</source>
        <translation>第一个值在 Subscribe 之后 {} 才到来。</translation>
    </message>
    <message>
        <source>No value came later either.</source>
        <translation>之后也没有任何值。</translation>
    </message>
    <message>
        <source>{}: {} sent {} from port {}, but the requests went to port {}.</source>
        <translation>{0}：{1} 从端口 {3} 发送了 {2}，但请求发往的是端口 {4}。</translation>
    </message>
    <message>
        <source>{}: {} went to {}, but the service is offered at {}.</source>
        <translation>{}：{}发往了 {}，但该服务在 {} 提供。</translation>
    </message>
    <message>
        <source>{}: {} sent {} to requests that it had already answered differently.</source>
        <translation>{}：{} 对已经应答过的请求发送了内容不同的 {}。</translation>
    </message>
    <message>
        <source>{}: in {} from {}, each offset is a sixteenth of the bytes sent before.</source>
        <translation>{0}：在来自 {2} 的 {1}中，每个偏移都是之前已发送字节数的十六分之一。</translation>
    </message>
    <message>
        <source>{}: in {} from {}, each offset is 16 times the bytes sent before.</source>
        <translation>{0}：在来自 {2} 的 {1}中，每个偏移都是之前已发送字节数的 16 倍。</translation>
    </message>
    <message>
        <source>{}: the events from {} to {} had a cycle of {}, but they stopped at {}.</source>
        <translation>{}：从 {} 到 {} 的事件周期为 {}，但它们在 {} 停止了。</translation>
    </message>
    <message>
        <source>The subscription was still being renewed {} later.</source>
        <translation>{} 之后订阅仍在续订。</translation>
    </message>
    <message>
        <source>{}: {} kept sending events to {} for {} after the subscription had ended at {}.</source>
        <translation>{0}：订阅在 {4} 结束之后，{1} 仍向 {2} 发送事件，持续了 {3}。</translation>
    </message>
    <message>
        <source>ARP or TCP shows that the server sends unicast to the client, but the capture misses that direction.</source>
        <translation>ARP 或 TCP 表明服务端向客户端发送了单播，但抓包缺少该方向。</translation>
    </message>
    <message>
        <source>The client uses the service all the same.</source>
        <translation>客户端仍然使用了该服务。</translation>
    </message>
    <message>
        <source>The capture has no unicast of that client, so it may miss the client&apos;s reaction.</source>
        <translation>抓包中没有该客户端的单播，因此可能缺少客户端的反应。</translation>
    </message>
    <message>
        <source>The host had withdrawn its Offers before, so it may only have been suspended. No subscriber was lost.</source>
        <translation>该主机之前已撤回其 Offer，因此它可能只是被挂起。没有丢失订阅者。</translation>
    </message>
    <message>
        <source>The client does not reject these answers with ICMP, so it may accept them.</source>
        <translation>客户端没有用 ICMP 拒绝这些应答，因此它可能接受了它们。</translation>
    </message>
    <message>
        <source>{consumer} sends a Subscribe.</source>
        <translation>{consumer} 发送了 Subscribe。</translation>
    </message>
    <message>
        <source>{provider} refuses the subscription.</source>
        <translation>{provider} 拒绝了订阅。</translation>
    </message>
    <message>
        <source>{consumer} subscribes {times}, and {provider} sends neither an Ack nor a Nack.</source>
        <translation>{consumer} 订阅了 {times}，而 {provider} 既未发送 Ack 也未发送 Nack。</translation>
    </message>
    <message>
        <source>The Ack goes to {place}, which is not the client&apos;s SD port.</source>
        <translation>Ack 发往 {place}，这不是客户端的 SD 端口。</translation>
    </message>
    <message>
        <source>{provider} sends Acks, but {consumer} stops and starts its subscription {times}, as a client does that gets no Ack.</source>
        <translation>{provider} 发送了 Ack，但 {consumer} 停止并重新开始订阅 {times}，这是收不到 Ack 的客户端的行为。</translation>
    </message>
    <message>
        <source>{provider} acknowledges the subscription.</source>
        <translation>{provider} 确认了订阅。</translation>
    </message>
    <message>
        <source>The events go to {place}, {count} in all.</source>
        <translation>发往 {place} 的事件：{count}。</translation>
    </message>
    <message>
        <source>{consumer} ends the subscription itself.</source>
        <translation>{consumer} 自己结束了订阅。</translation>
    </message>
    <message>
        <source>The subscription has ended, and {consumer} ignores the Offers for {duration}.</source>
        <translation>订阅已结束，{consumer} 忽略 Offer 达 {duration}。</translation>
    </message>
    <message>
        <source>The subscription is renewed.</source>
        <translation>订阅已续订。</translation>
    </message>
    <message>
        <source>No renewal was due.</source>
        <translation>还不需要续订。</translation>
    </message>
    <message>
        <source>The events go to {place}, which neither the Subscribe nor the Ack names.</source>
        <translation>事件发往 {place}，Subscribe 和 Ack 都没有指定该端点。</translation>
    </message>
    <message>
        <source>The events come from {place}, which the Offer does not name. Stacks such as vsomeip ignore them.</source>
        <translation>事件来自 {place}，Offer 没有指定该端点。vsomeip 等协议栈会忽略它们。</translation>
    </message>
    <message>
        <source>The only events from {place} have another service id, which is not offered there.</source>
        <translation>来自 {place} 的事件都带有另一个服务 ID，而该服务并未在那里提供。</translation>
    </message>
    <message>
        <source>The subscriber at {address} gets the events of this eventgroup, but none are sent to {consumer}.</source>
        <translation>位于 {address} 的订阅者收到了该事件组的事件，但没有事件发给 {consumer}。</translation>
    </message>
    <message>
        <source>The events do not stop, and no session id is missing.</source>
        <translation>事件没有停止，也没有缺少会话 ID。</translation>
    </message>
    <message>
        <source>1 delivery confirmed</source>
        <translation>1 项交付已确认</translation>
    </message>
    <message>
        <source>{} deliveries confirmed</source>
        <translation>{} 项交付已确认</translation>
    </message>
    <message>
        <source>{} failed</source>
        <translation>{} 项失败</translation>
    </message>
    <message>
        <source>{} cannot be judged, because {}</source>
        <translation>{} 项无法判断，因为{}</translation>
    </message>
    <message>
        <source>{}.</source>
        <translation>{}。</translation>
    </message>
    <message>
        <source>No delivery can be judged, because the capture shows no reader, subscriber, call or Find.</source>
        <translation>无法判断任何交付，因为抓包中没有读者、订阅者、调用或 Find。</translation>
    </message>
    <message>
        <source>Another {} were not followed, because there are too many.</source>
        <translation>另有 {} 项因数量太多而未跟踪。</translation>
    </message>
    <message>
        <source>Deliveries</source>
        <translation>交付</translation>
    </message>
    <message>
        <source>The list shows the first {} of {}.</source>
        <translation>列表显示了 {1} 项中的前 {0} 项。</translation>
    </message>
    <message>
        <source>The capture has no announcement of the topic &quot;{}&quot;.</source>
        <translation>抓包中没有主题“{}”的通告。</translation>
    </message>
    <message>
        <source>The topic &quot;{}&quot; has a writer, but the capture has no announcement of a reader.</source>
        <translation>主题“{}”有写者，但抓包中没有读者的通告。</translation>
    </message>
    <message>
        <source>These topics have similar names: {}.</source>
        <translation>这些主题的名称与之相似：{}。</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is neither a service id, such as 0x1234, nor a name from the definitions</source>
        <translation>“{}”既不是 0x1234 这样的服务 ID，也不是定义中的名称</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not an instance id from 0 to 0xffff</source>
        <translation>“{}”不是 0 到 0xffff 之间的实例 ID</translation>
    </message>
    <message>
        <source>In the capture, nobody looks for {}, subscribes to it or calls it.</source>
        <translation>抓包中没有谁查找、订阅或调用 {}。</translation>
    </message>
    <message>
        <source>Consequence:</source>
        <translation>后果：</translation>
    </message>
    <message>
        <source>in the other byte order</source>
        <translation>按另一种字节序</translation>
    </message>
    <message>
        <source>if strings had no byte order mark and no terminator</source>
        <translation>如果字符串没有字节序标记和结束符</translation>
    </message>
    <message>
        <source>if array lengths counted elements and not bytes</source>
        <translation>如果数组长度按元素而不是字节计数</translation>
    </message>
    <message>
        <source>with length fields of 8 bits</source>
        <translation>使用 8 位的长度字段</translation>
    </message>
    <message>
        <source>with length fields of 16 bits</source>
        <translation>使用 16 位的长度字段</translation>
    </message>
    <message>
        <source>with length fields of 32 bits</source>
        <translation>使用 32 位的长度字段</translation>
    </message>
    <message>
        <source>if structs had no length field</source>
        <translation>如果结构体没有长度字段</translation>
    </message>
    <message>
        <source>if structs had a length field of 32 bits</source>
        <translation>如果结构体有 32 位的长度字段</translation>
    </message>
    <message>
        <source>if structs had a length field of 16 bits</source>
        <translation>如果结构体有 16 位的长度字段</translation>
    </message>
    <message>
        <source>The capture module dropped frames at that very time.</source>
        <translation>采集模块恰好在那时丢弃了帧。</translation>
    </message>
    <message>
        <source>It cannot be judged whether any of the samples in this form were lost.</source>
        <translation>无法判断这种形式的样本是否有丢失。</translation>
    </message>
    <message>
        <source>By its definition, {} is sent every {}.</source>
        <translation>按照定义，{} 每 {} 发送一次。</translation>
    </message>
    <message>
        <source>the CRC of the gzip file is wrong, so some of its bytes are damaged</source>
        <translation>gzip 文件的 CRC 错误，因此其中有字节已损坏</translation>
    </message>
    <message>
        <source>the zip file holds several captures, and only the first was read; unpack it to open them together</source>
        <translation>zip 文件中有多个抓包文件，只读取了第一个；请先解压，再一起打开</translation>
    </message>
    <message>
        <source>the zip file holds no pcap, pcapng or BLF capture that can be read</source>
        <translation>zip 文件中没有可读取的 pcap、pcapng 或 BLF 抓包文件</translation>
    </message>
    <message>
        <source>scaled</source>
        <translation>已换算</translation>
    </message>
    <message>
        <source>By default a writer takes what its readers accept. A reader accepts both</source>
        <translation>默认情况下，写者采用其读者接受的表示。读者两者都接受</translation>
    </message>
    <message>
        <source>The CDR dialect of the samples. By default each reader gets the dialect of its stack</source>
        <translation>样本的 CDR 方言。默认情况下，每个读者收到其协议栈的方言</translation>
    </message>
    <message>
        <source>Whether the writer describes its type. By default it does, unless a reader has another description</source>
        <translation>写者是否描述其类型。默认会描述，除非某个读者的描述不同</translation>
    </message>
    <message>
        <source>The ids or names of the event&apos;s eventgroups, separated by commas. The default is what the definitions say, or else 1</source>
        <translation>该事件所属事件组的 ID 或名称，用逗号分隔。默认取自定义，否则为 1</translation>
    </message>
    <message>
        <source>Choose the policies that are not set so that all writers match, and get their latched samples</source>
        <translation>自动选择未设置的策略，使所有写者都能匹配，并获取它们保留的样本</translation>
    </message>
    <message>
        <source>on {}, the other endpoint should match, but it has not answered</source>
        <translation>在 {} 上，对方端点应当匹配，但没有应答</translation>
    </message>
    <message>
        <source>type_information: the type must be in the definitions, and must not be recursive</source>
        <translation>type_information：类型必须在定义中，并且不能是递归类型</translation>
    </message>
    <message>
        <source>on {}, a sample cannot be written as the reader needs it: {}</source>
        <translation>在 {} 上，无法按读者需要的形式写出样本：{}</translation>
    </message>
    <message>
        <source>on {}, the reader may get other values than were written, because {}</source>
        <translation>在 {} 上，读者得到的值可能与写入的不同，因为{}</translation>
    </message>
    <message>
        <source>on {}, the reader cannot decode a sample, because {}</source>
        <translation>在 {} 上，读者无法解码样本，因为{}</translation>
    </message>
    <message>
        <source>it does not fit its own type</source>
        <translation>它不符合自身的类型</translation>
    </message>
    <message>
        <source>it is a signal-based field, which is not supported</source>
        <translation>它是基于信号的字段，暂不支持</translation>
    </message>
    <message>
        <source>it is signal-based, but one of its signals is in no PDU of the loaded files</source>
        <translation>它基于信号，但其中一个信号不在已加载文件的任何 PDU 中</translation>
    </message>
    <message>
        <source>it is signal-based, and its signals lie in more than one PDU</source>
        <translation>它基于信号，而其信号分布在多个 PDU 中</translation>
    </message>
    <message>
        <source>it is signal-based, but no SERVICE-INSTANCE-TO-SIGNAL-MAPPING gives its signals</source>
        <translation>它基于信号，但没有 SERVICE-INSTANCE-TO-SIGNAL-MAPPING 给出其信号</translation>
    </message>
    <message>
        <source>the instances of its service use different E2E profiles</source>
        <translation>其服务的各个实例使用不同的 E2E Profile</translation>
    </message>
    <message>
        <source>the service interface {} has no SOME/IP deployment in the loaded files, so it has no ids</source>
        <translation>服务接口 {} 在已加载的文件中没有 SOME/IP 部署，因此没有 ID</translation>
    </message>
    <message>
        <source>{}: its SOME/IP deployment gives no id to {}</source>
        <translation>{}：其 SOME/IP 部署没有为 {} 指定 ID</translation>
    </message>
    <message>
        <source>the service instance {} has no deployment: {}</source>
        <translation>服务实例 {} 没有部署：{}</translation>
    </message>
    <message>
        <source>{} with a header id belong to no service and have no SOME/IP transformer, so they are not SOME/IP messages</source>
        <translation>{}带有报头 ID，但不属于任何服务，也没有 SOME/IP 转换器，因此不是 SOME/IP 报文</translation>
    </message>
    <message>
        <source>it is a secured PDU with a header or without its payload, which is not supported</source>
        <translation>它是带有报头或不含载荷的安全 PDU，暂不支持</translation>
    </message>
    <message>
        <source>its PDU is a {}, which is not supported</source>
        <translation>它的 PDU 是 {}，暂不支持</translation>
    </message>
    <message>
        <source>its PDU holds more than the serialized signal</source>
        <translation>它的 PDU 除序列化的信号外还包含其他内容</translation>
    </message>
    <message>
        <source>its transformer {} is not supported</source>
        <translation>不支持它的转换器 {}</translation>
    </message>
    <message>
        <source>the DATA-TYPE-MAPs of {} give it different sizes</source>
        <translation>{} 的各个 DATA-TYPE-MAP 给出了不同的大小</translation>
    </message>
    <message>
        <source>{} is mapped to {}, which has other members</source>
        <translation>{} 映射到 {}，但后者的成员不同</translation>
    </message>
    <message>
        <source>the array {} has a fixed size, but the file gives no number for it</source>
        <translation>数组 {} 的大小固定，但文件没有给出数值</translation>
    </message>
    <message>
        <source>the base type {} has the encoding {}, which is not supported</source>
        <translation>基本类型 {} 的编码为 {}，暂不支持</translation>
    </message>
    <message>
        <source>it refers to {}, which is no path from the root, such as /Types/Speed</source>
        <translation>它引用了 {}，但这不是从根开始的路径（例如 /Types/Speed）</translation>
    </message>
    <message>
        <source>one of its references is missing</source>
        <translation>它缺少一个引用</translation>
    </message>
    <message>
        <source>the signal {} lacks its START-POSITION, LENGTH or PACKING-BYTE-ORDER</source>
        <translation>信号 {} 缺少 START-POSITION、LENGTH 或 PACKING-BYTE-ORDER</translation>
    </message>
    <message>
        <source>the signal {} has a dynamic length, which is not supported</source>
        <translation>信号 {} 的长度是动态的，暂不支持</translation>
    </message>
    <message>
        <source>the signal {} is an array that does not consist of whole bytes</source>
        <translation>信号 {} 是数组，但不是由整字节组成</translation>
    </message>
    <message>
        <source>the PDU {} has no signals</source>
        <translation>PDU {} 没有信号</translation>
    </message>
    <message>
        <source>the signal {} lies outside its PDU</source>
        <translation>信号 {} 超出了其 PDU 的范围</translation>
    </message>
    <message>
        <source>its transformation properties name the element {}, which {} does not have</source>
        <translation>它的转换属性指定了元素 {}，但 {} 没有该元素</translation>
    </message>
    <message>
        <source>it has transformation properties for an element that the file does not name</source>
        <translation>它带有某个元素的转换属性，但文件没有指明该元素</translation>
    </message>
    <message>
        <source>its E2E profile &quot;{}&quot; is not supported</source>
        <translation>不支持它的 E2E Profile“{}”</translation>
    </message>
    <message>
        <source>its E2E header lies inside the SOME/IP header, because UPPER-HEADER-BITS-TO-SHIFT is not 64</source>
        <translation>它的 E2E 报头位于 SOME/IP 报头之内，因为 UPPER-HEADER-BITS-TO-SHIFT 不是 64</translation>
    </message>
    <message>
        <source>its E2E protection lacks its Data IDs</source>
        <translation>它的 E2E 保护缺少 Data ID</translation>
    </message>
    <message>
        <source>it is secured, and the file does not say where its authenticator starts</source>
        <translation>它受安全保护，但文件没有说明其认证码从何处开始</translation>
    </message>
    <message>
        <source>{} is optional, but no TLV-DATA-ID-DEFINITION gives it a Data ID</source>
        <translation>{} 是可选的，但没有 TLV-DATA-ID-DEFINITION 为它指定 Data ID</translation>
    </message>
    <message>
        <source>{}: a formula of this COMPU-METHOD is not linear or lacks a coefficient, so its values are shown without a physical value</source>
        <translation>{}：此 COMPU-METHOD 的某个公式不是线性的或缺少系数，因此其值不显示物理值</translation>
    </message>
    <message>
        <source>the serialization attribute {} is not supported</source>
        <translation>不支持序列化属性 {}</translation>
    </message>
    <message>
        <source>the loaded files have no DATATYPE with the ID {}</source>
        <translation>已加载的文件中没有 ID 为 {} 的 DATATYPE</translation>
    </message>
    <message>
        <source>{} is a string of fixed length, but the file gives no length</source>
        <translation>{} 是定长字符串，但文件没有给出长度</translation>
    </message>
    <message>
        <source>the COMPLEX-DATATYPE-CLASS {} is not supported</source>
        <translation>不支持 COMPLEX-DATATYPE-CLASS {}</translation>
    </message>
    <message>
        <source>the type {} has no CODING-REF, or the loaded files lack that coding</source>
        <translation>类型 {} 没有 CODING-REF，或已加载的文件中缺少该编码</translation>
    </message>
    <message>
        <source>the ENCODING {} is not supported</source>
        <translation>不支持 ENCODING {}</translation>
    </message>
    <message>
        <source>the value of {} cannot be computed: {}</source>
        <translation>无法计算 {} 的值：{}</translation>
    </message>
    <message>
        <source>the CRC width of its deployment is ignored, as it is by the generator of CommonAPI</source>
        <translation>其部署中的 CRC 宽度被忽略，CommonAPI 的生成器也是如此</translation>
    </message>
    <message>
        <source>the setting {} is not supported</source>
        <translation>不支持设置 {}</translation>
    </message>
    <message>
        <source>declarations are left out, because the macro {} is not set; idl_macros in a file of our own format sets it</source>
        <translation>有声明被略去，因为宏 {} 未设置；可在本程序自有格式的文件中用 idl_macros 设置</translation>
    </message>
    <message>
        <source>{}: this is not IDL, ARXML, FIBEX, Franca, vsomeip&apos;s JSON, a SOME/IP table of Wireshark or a file that starts with reprowire_types; ROS 2 files need the extension .msg, .srv or .action</source>
        <translation>{}：这不是 IDL、ARXML、FIBEX、Franca、vsomeip 的 JSON、Wireshark 的 SOME/IP 表，也不是以 reprowire_types 开头的文件；ROS 2 文件需要扩展名 .msg、.srv 或 .action</translation>
    </message>
    <message>
        <source>no service and no type was found at a place where the format has them</source>
        <translation>在该格式规定的位置上没有找到任何服务或类型</translation>
    </message>
    <message>
        <source>{} has {} bits, and such a number is supported only as a member of a struct without tags</source>
        <translation>{} 有 {} 位，这样的数值只能作为不带标签的结构体的成员</translation>
    </message>
    <message>
        <source>{} does not start at a byte boundary</source>
        <translation>{} 不是从字节边界开始</translation>
    </message>
    <message>
        <source>the bit fields up to {} do not fill whole bytes</source>
        <translation>到 {} 为止的位域没有填满整字节</translation>
    </message>
    <message>
        <source>{} cannot have {} bits</source>
        <translation>{} 不能有 {} 位</translation>
    </message>
    <message>
        <source>the entry needs a service_id, an event_id, and one of the profiles P01, P04, P05, P07 and CRC32</source>
        <translation>该条目需要 service_id、event_id，以及 P01、P04、P05、P07、CRC32 中的一种 Profile</translation>
    </message>
    <message>
        <source>e2e_enabled is not &quot;true&quot;, so vsomeip protects no message</source>
        <translation>e2e_enabled 不是“true”，因此 vsomeip 不保护任何报文</translation>
    </message>
    <message>
        <source>it has too few columns</source>
        <translation>它的列数太少</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is not a number</source>
        <translation>“{}”不是数字</translation>
    </message>
    <message>
        <source>a line</source>
        <translation>一行</translation>
    </message>
    <message>
        <source>its ids, version or message type are out of range</source>
        <translation>它的 ID、版本或报文类型超出范围</translation>
    </message>
    <message>
        <source>it should have {}, but the table has {}</source>
        <translation>它应有 {}，但表中有 {} 个</translation>
    </message>
    <message>
        <source>the array {} has neither a length field nor a fixed size</source>
        <translation>数组 {} 既没有长度字段，也没有固定大小</translation>
    </message>
    <message>
        <source>{} is not one of the parameter types 1 to 8</source>
        <translation>{} 不是参数类型 1 到 8 之一</translation>
    </message>
    <message>
        <source>the table {} has no entry {:x}</source>
        <translation>表 {} 中没有条目 {:x}</translation>
    </message>
    <message>
        <source>the base type {} with {} bits is not supported</source>
        <translation>不支持基本类型 {}（{} 位）</translation>
    </message>
    <message>
        <source>Topics</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Services</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Actions</source>
        <translation>动作</translation>
    </message>
    <message>
        <source>Parameter services</source>
        <translation>参数服务</translation>
    </message>
    <message>
        <source>Subscribes</source>
        <translation>订阅</translation>
    </message>
    <message>
        <source>Publishes</source>
        <translation>发布</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Serves</source>
        <translation>提供服务</translation>
    </message>
    <message>
        <source>no server</source>
        <translation>无服务端</translation>
    </message>
    <message>
        <source>no client</source>
        <translation>无客户端</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Payload rate</source>
        <translation>载荷速率</translation>
    </message>
    <message>
        <source>{}, so the writer&apos;s clock is ahead</source>
        <translation>{}，说明写者的时钟偏快</translation>
    </message>
    <message>
        <source>{} offers instance 0x{:04x}.</source>
        <translation>{} 提供实例 0x{:04x}。</translation>
    </message>
    <message>
        <source>Offers</source>
        <translation>提供</translation>
    </message>
    <message>
        <source>Consumes</source>
        <translation>使用</translation>
    </message>
    <message>
        <source>{} in {}</source>
        <translation>{1} 中的 {0}</translation>
    </message>
    <message>
        <source>{} in {} from {}</source>
        <translation>来自 {2} 的 {1} 中的 {0}</translation>
    </message>
    <message>
        <source>Must be absent</source>
        <translation>不得出现</translation>
    </message>
    <message>
        <source>IP address</source>
        <translation>IP 地址</translation>
    </message>
    <message>
        <source>Client id</source>
        <translation>客户端 ID</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>副本数</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>CDR dialect</source>
        <translation>CDR 方言</translation>
    </message>
    <message>
        <source>Unicast peers</source>
        <translation>单播对端</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>E2E header</source>
        <translation>E2E 头部</translation>
    </message>
    <message>
        <source>Echo the request</source>
        <translation>回显请求</translation>
    </message>
    <message>
        <source>Encapsulation</source>
        <translation>封装</translation>
    </message>
    <message>
        <source>Entity id</source>
        <translation>实体 ID</translation>
    </message>
    <message>
        <source>Error code</source>
        <translation>错误码</translation>
    </message>
    <message>
        <source>Eventgroups</source>
        <translation>事件组</translation>
    </message>
    <message>
        <source>Is a field</source>
        <translation>是字段</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>Follow the writers</source>
        <translation>跟随写者</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>持续时间</translation>
    </message>
    <message>
        <source>Fragment size</source>
        <translation>分片大小</translation>
    </message>
    <message>
        <source>Getter</source>
        <translation>Getter 方法</translation>
    </message>
    <message>
        <source>Multicast group</source>
        <translation>组播组</translation>
    </message>
    <message>
        <source>History depth</source>
        <translation>历史深度</translation>
    </message>
    <message>
        <source>Initial delay</source>
        <translation>初始延迟</translation>
    </message>
    <message>
        <source>Interface</source>
        <translation>网络接口</translation>
    </message>
    <message>
        <source>Keep as variables</source>
        <translation>保存为变量</translation>
    </message>
    <message>
        <source>Has a key</source>
        <translation>带键</translation>
    </message>
    <message>
        <source>Number of steps</source>
        <translation>步骤数</translation>
    </message>
    <message>
        <source>Liveliness lease</source>
        <translation>活跃性租约</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Offer cycle</source>
        <translation>Offer 周期</translation>
    </message>
    <message>
        <source>One in</source>
        <translation>每几条取一条</translation>
    </message>
    <message>
        <source>Optional</source>
        <translation>可选</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输方式</translation>
    </message>
    <message>
        <source>More parameters</source>
        <translation>更多参数</translation>
    </message>
    <message>
        <source>Partitions</source>
        <translation>分区</translation>
    </message>
    <message>
        <source>Peer</source>
        <translation>对端</translation>
    </message>
    <message>
        <source>UDP port</source>
        <translation>UDP 端口</translation>
    </message>
    <message>
        <source>Reorder</source>
        <translation>乱序</translation>
    </message>
    <message>
        <source>Repetition delay</source>
        <translation>重复延迟</translation>
    </message>
    <message>
        <source>Repetitions</source>
        <translation>重复次数</translation>
    </message>
    <message>
        <source>Expected return code</source>
        <translation>期望的返回码</translation>
    </message>
    <message>
        <source>Rounds</source>
        <translation>轮数</translation>
    </message>
    <message>
        <source>SD group and port</source>
        <translation>SD 组播组和端口</translation>
    </message>
    <message>
        <source>Server address</source>
        <translation>服务端地址</translation>
    </message>
    <message>
        <source>Change fields</source>
        <translation>修改字段</translation>
    </message>
    <message>
        <source>Setter</source>
        <translation>Setter 方法</translation>
    </message>
    <message>
        <source>Skip the first</source>
        <translation>先跳过的条数</translation>
    </message>
    <message>
        <source>Instance state</source>
        <translation>实例状态</translation>
    </message>
    <message>
        <source>Ownership strength</source>
        <translation>所有权强度</translation>
    </message>
    <message>
        <source>TCP port</source>
        <translation>TCP 端口</translation>
    </message>
    <message>
        <source>TTL of SD entries</source>
        <translation>SD 条目的 TTL</translation>
    </message>
    <message>
        <source>Describe the type</source>
        <translation>描述类型</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Withhold</source>
        <translation>扣留</translation>
    </message>
    <message>
        <source>Time limit</source>
        <translation>时限</translation>
    </message>
    <message>
        <source>these values cannot be written as the setting of a step</source>
        <translation>这些值无法写成步骤的设置</translation>
    </message>
    <message>
        <source>The chart shows {} of {}: those with findings, and then the busiest.</source>
        <translation>图中显示 {1} 中的 {0}：先是有诊断的，然后是流量最大的。</translation>
    </message>
    <message>
        <source>The evidence goes on with {}.</source>
        <translation>证据还有 {}。</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>关系图</translation>
    </message>
    <message>
        <source>The graph is missing: {}.</source>
        <translation>缺少关系图：{}。</translation>
    </message>
    <message>
        <source>Captured from {} UTC on, with the interfaces: {}. Report by Reprowire {}.</source>
        <translation>抓包始于 {} UTC，网络接口：{}。报告由 Reprowire {} 生成。</translation>
    </message>
    <message>
        <source>Comments</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>(not IP)</source>
        <translation>（非 IP）</translation>
    </message>
    <message>
        <source>Other frames</source>
        <translation>其他帧</translation>
    </message>
    <message>
        <source>Messages of no stream</source>
        <translation>不属于任何数据流的报文</translation>
    </message>
    <message>
        <source>sends {}</source>
        <translation>发送 {}</translation>
    </message>
    <message>
        <source>{} sends the most: {} of {}.</source>
        <translation>{0} 发送最多：{2} 中的 {1}。</translation>
    </message>
    <message>
        <source>ROS 2 plumbing ({})</source>
        <translation>ROS 2 内部通信（{}）</translation>
    </message>
    <message>
        <source>unused topics and services ({})</source>
        <translation>未使用的主题和服务（{}）</translation>
    </message>
    <message>
        <source>the items with the least traffic, because the graph is too large ({})</source>
        <translation>流量最少的项，因为关系图过大（{}）</translation>
    </message>
    <message>
        <source>Not shown: {}.</source>
        <translation>未显示：{}。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Arrives</source>
        <translation>已到达</translation>
    </message>
    <message>
        <source>Fails</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Cannot be judged</source>
        <translation>无法判断</translation>
    </message>
    <message>
        <source>Wire bytes</source>
        <translation>线路字节</translation>
    </message>
    <message>
        <source>the graph needs the program dot, which is in the package graphviz</source>
        <translation>关系图需要程序 dot，它在软件包 graphviz 中</translation>
    </message>
    <message>
        <source>dot has not laid out the graph within {} seconds; select a part of the system</source>
        <translation>dot 未能在 {} 秒内完成布局；请选择系统的一部分</translation>
    </message>
    <message>
        <source>dot cannot lay out the graph: {}</source>
        <translation>dot 无法对关系图布局：{}</translation>
    </message>
    <message>
        <source>the layout that dot has written is incomplete</source>
        <translation>dot 写出的布局不完整</translation>
    </message>
    <message>
        <source>images with the encoding &quot;{}&quot; cannot be shown</source>
        <translation>无法显示编码为“{}”的图像</translation>
    </message>
    <message>
        <source>the image has {}, which does not fit {} × {} pixels of {} with a step of {}</source>
        <translation>图像有 {0}，与 {1} × {2} 像素、{3} 编码、行跨度 {4} 不符</translation>
    </message>
    <message>
        <source>All values</source>
        <translation>所有值</translation>
    </message>
    <message>
        <source>and {} more</source>
        <translation>另有 {} 项</translation>
    </message>
    <message>
        <source>Lost: session id {} of {}</source>
        <translation>丢失：{1} 的会话 ID {0}</translation>
    </message>
    <message>
        <source>Lost: sample {} of {}</source>
        <translation>丢失：{1} 的样本 {0}</translation>
    </message>
    <message>
        <source>no answer</source>
        <translation>无应答</translation>
    </message>
    <message>
        <source>Repeated from {} s to {} s</source>
        <translation>从 {} s 到 {} s 重复</translation>
    </message>
    <message>
        <source>The diagram is full, and leaves out {}. Select a part of the system, or use a filter.</source>
        <translation>时序图已满，省略了 {}。请选择系统的一部分，或使用过滤器。</translation>
    </message>
    <message>
        <source>port {}</source>
        <translation>端口 {}</translation>
    </message>
    <message>
        <source>Wire rate</source>
        <translation>线路速率</translation>
    </message>
    <message>
        <source>Latest value</source>
        <translation>最新值</translation>
    </message>
    <message>
        <source>Cycle</source>
        <translation>周期</translation>
    </message>
    <message>
        <source>Response time</source>
        <translation>响应时间</translation>
    </message>
    <message>
        <source>everyone, through {}</source>
        <translation>所有节点（经 {}）</translation>
    </message>
    <message>
        <source>silent for {}</source>
        <translation>已静默 {}</translation>
    </message>
    <message>
        <source>nothing was copied</source>
        <translation>未复制任何内容</translation>
    </message>
    <message>
        <source>no message passes the filter, so nothing was written</source>
        <translation>没有报文通过过滤器，因此未写入任何内容</translation>
    </message>
    <message>
        <source>they span several runs</source>
        <translation>它们跨越多次运行</translation>
    </message>
    <message>
        <source>The merged files are several runs, and this step spans the change from one to the next.</source>
        <translation>合并的文件是多次运行，而此步骤跨越了两次运行的交界。</translation>
    </message>
    <message>
        <source>Several capture points</source>
        <translation>多个抓包点</translation>
    </message>
    <message>
        <source>The Trace view and the command trace show the loss and the latency between the points.</source>
        <translation>“追踪”视图和 trace 命令会显示各点之间的丢失和时延。</translation>
    </message>
    <message>
        <source>Several runs</source>
        <translation>多次运行</translation>
    </message>
    <message>
        <source>Analyze &gt; Compare Two Runs and the command compare show what has changed from one run to the next.</source>
        <translation>“分析 &gt; 比较两次运行”和 compare 命令会显示两次运行之间的变化。</translation>
    </message>
    <message>
        <source>Lost between capture points</source>
        <translation>在抓包点之间丢失</translation>
    </message>
    <message>
        <source>Check the switches, routers and cables between the two points: their queues, rate limits, VLANs and firewall rules. Check too that both captures have the same capture filter.</source>
        <translation>检查两点之间的交换机、路由器和线缆：队列、限速、VLAN 和防火墙规则。还要确认两个抓包使用了相同的抓包过滤器。</translation>
    </message>
    <message>
        <source>Requirement violated</source>
        <translation>违反需求</translation>
    </message>
    <message>
        <source>Step through the evidence. If the system is right, change the requirement in its file.</source>
        <translation>请逐条查看证据。如果系统是正确的，请在文件中修改该需求。</translation>
    </message>
    <message>
        <source>{}: number {}</source>
        <translation>{}：第 {} 个</translation>
    </message>
    <message>
        <source>{}, with a delay of {}</source>
        <translation>{}，延迟 {}</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>{} of {}</source>
        <translation>{1} 中的 {0}</translation>
    </message>
    <message>
        <source>{}: {} was {}, and is now {}.</source>
        <translation>{}：{}原为 {}，现为 {}。</translation>
    </message>
    <message>
        <source>Start-up time</source>
        <translation>启动时间</translation>
    </message>
    <message>
        <source>Payload size</source>
        <translation>载荷大小</translation>
    </message>
    <message>
        <source>Loss</source>
        <translation>丢失</translation>
    </message>
    <message>
        <source>Error answers</source>
        <translation>错误应答</translation>
    </message>
    <message>
        <source>New finding: {}. {}</source>
        <translation>新诊断：{}。{}</translation>
    </message>
    <message>
        <source>No longer found: {}. {}</source>
        <translation>不再出现：{}。{}</translation>
    </message>
    <message>
        <source>{} is new.</source>
        <translation>新增：{}。</translation>
    </message>
    <message>
        <source>{} is gone.</source>
        <translation>已消失：{}。</translation>
    </message>
    <message>
        <source>These have too few messages to compare their rates: {}.</source>
        <translation>以下各项的报文太少，无法比较速率：{}。</translation>
    </message>
    <message>
        <source>These begin later than the other capture ends, and are not compared: {}.</source>
        <translation>以下各项开始的时间晚于另一个抓包结束的时间，因此未比较：{}。</translation>
    </message>
    <message>
        <source>About the earlier capture: {}</source>
        <translation>关于较早的抓包：{}</translation>
    </message>
    <message>
        <source>About the later capture: {}</source>
        <translation>关于较晚的抓包：{}</translation>
    </message>
    <message>
        <source>{}. The runs have {} in common.</source>
        <translation>{}。两次运行有 {}是共有的。</translation>
    </message>
    <message>
        <source>Nothing was compared, because the captures show no node, topic or service.</source>
        <translation>未比较任何内容，因为抓包中没有节点、主题或服务。</translation>
    </message>
    <message>
        <source>No change in {}: nodes, topics, endpoints, services and streams.</source>
        <translation>{}均无变化：节点、主题、端点、服务和数据流。</translation>
    </message>
    <message>
        <source>It was read only in part: {}.</source>
        <translation>它只被读取了一部分：{}。</translation>
    </message>
    <message>
        <source>Participant {}</source>
        <translation>参与者 {}</translation>
    </message>
    <message>
        <source>Node {}</source>
        <translation>节点 {}</translation>
    </message>
    <message>
        <source>Stack</source>
        <translation>协议栈</translation>
    </message>
    <message>
        <source>It lacks the announcements of {}, so topics may seem new or gone.</source>
        <translation>其中缺少 {}的通告，因此主题可能看起来是新增或消失的。</translation>
    </message>
    <message>
        <source>Topic {}</source>
        <translation>主题 {}</translation>
    </message>
    <message>
        <source>The writer of {} in {}</source>
        <translation>{1} 中 {0} 的写者</translation>
    </message>
    <message>
        <source>The reader of {} in {}</source>
        <translation>{1} 中 {0} 的读者</translation>
    </message>
    <message>
        <source>The hash of its type</source>
        <translation>类型的哈希</translation>
    </message>
    <message>
        <source>Match</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>Service {}</source>
        <translation>服务 {}</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>The subscription of {} to {}</source>
        <translation>{} 对 {} 的订阅</translation>
    </message>
    <message>
        <source>Host {}</source>
        <translation>主机 {}</translation>
    </message>
    <message>
        <source>Before: {}: {}</source>
        <translation>之前：{}：{}</translation>
    </message>
    <message>
        <source>After: {}: {}</source>
        <translation>之后：{}：{}</translation>
    </message>
    <message>
        <source>Changes from {} to {}</source>
        <translation>从 {} 到 {} 的变化</translation>
    </message>
    <message>
        <source>Requirements on {}</source>
        <translation>{} 的需求检查</translation>
    </message>
    <message>
        <source>Trace through {}</source>
        <translation>经过 {} 的追踪</translation>
    </message>
    <message>
        <source>Hop</source>
        <translation>路段</translation>
    </message>
    <message>
        <source>Entered</source>
        <translation>进入</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>at most {}</source>
        <translation>至多 {}</translation>
    </message>
    <message>
        <source>at least {}</source>
        <translation>至少 {}</translation>
    </message>
    <message>
        <source>It cannot be applied: {}.</source>
        <translation>无法应用：{}。</translation>
    </message>
    <message>
        <source>The capture has no messages.</source>
        <translation>抓包中没有报文。</translation>
    </message>
    <message>
        <source>No message passes the filter of since.</source>
        <translation>没有报文通过 since 的过滤器。</translation>
    </message>
    <message>
        <source>No message passes its filter.</source>
        <translation>没有报文通过其过滤器。</translation>
    </message>
    <message>
        <source>Only one message passes its filter, so there is no interval.</source>
        <translation>只有一条报文通过其过滤器，因此没有间隔。</translation>
    </message>
    <message>
        <source>No message that passes its filter has a number in {}.</source>
        <translation>通过其过滤器的报文在 {} 中都没有数值。</translation>
    </message>
    <message>
        <source>The capture ends before the deadline.</source>
        <translation>抓包在期限之前结束。</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>untested</source>
        <translation>未测试</translation>
    </message>
    <message>
        <source>At {}, a message passes the filter.</source>
        <translation>在 {}，有一条报文通过了过滤器。</translation>
    </message>
    <message>
        <source>At {}, {} was measured.</source>
        <translation>在 {}，测得 {}。</translation>
    </message>
    <message>
        <source>After {}, the message never came.</source>
        <translation>在 {} 之后，该报文始终没有到来。</translation>
    </message>
    <message>
        <source>Violated by {} of {}.</source>
        <translation>{1}中有 {0} 个违反。</translation>
    </message>
    <message>
        <source>Met by {}.</source>
        <translation>{}均满足。</translation>
    </message>
    <message>
        <source>Measured: {}.</source>
        <translation>测得：{}。</translation>
    </message>
    <message>
        <source>Measured: {} to {}.</source>
        <translation>测得：{} 至 {}。</translation>
    </message>
    <message>
        <source>Allowed: {}.</source>
        <translation>允许：{}。</translation>
    </message>
    <message>
        <source>No message comes in the last {} of the capture; until_end: true makes that a violation.</source>
        <translation>抓包的最后 {} 内没有报文；设置 until_end: true 可将其视为违反。</translation>
    </message>
    <message>
        <source>Not judged: {} without a number in that field.</source>
        <translation>未判断：该字段中没有数值的 {}。</translation>
    </message>
    <message>
        <source>Not judged: {} too near the end of the capture.</source>
        <translation>未判断：太靠近抓包结尾的 {}。</translation>
    </message>
    <message>
        <source>Requirements</source>
        <translation>需求</translation>
    </message>
    <message>
        <source>give a unit, as in {}ms</source>
        <translation>请给出单位，例如 {}ms</translation>
    </message>
    <message>
        <source>the time must be from 0 to {}</source>
        <translation>时间必须在 0 到 {} 之间</translation>
    </message>
    <message>
        <source>give a unit, as in {0}% or {0}ms</source>
        <translation>请给出单位，例如 {0}% 或 {0}ms</translation>
    </message>
    <message>
        <source>the tolerance must be from 0% to 10,000%</source>
        <translation>容差必须在 0% 到 10,000% 之间</translation>
    </message>
    <message>
        <source>give a display filter, such as: someip.methodid == 0x8001</source>
        <translation>请给出显示过滤器，例如：someip.methodid == 0x8001</translation>
    </message>
    <message>
        <source>say what is required, with one of: cycle, answered_within, then, first, never, value</source>
        <translation>请用以下键之一说明要求：cycle、answered_within、then、first、never、value</translation>
    </message>
    <message>
        <source>a requirement with {} also needs {}</source>
        <translation>带 {} 的需求还需要 {}</translation>
    </message>
    <message>
        <source>this key does not go with {}; write another requirement for it</source>
        <translation>此键不能与 {} 一起使用；请为它另写一条需求</translation>
    </message>
    <message>
        <source>give the requirement a name</source>
        <translation>请为该需求命名</translation>
    </message>
    <message>
        <source>a requirement with value also needs min or max</source>
        <translation>带 value 的需求还需要 min 或 max</translation>
    </message>
    <message>
        <source>min is larger than max</source>
        <translation>min 大于 max</translation>
    </message>
    <message>
        <source>an earlier requirement has the same name</source>
        <translation>前面已有同名的需求</translation>
    </message>
    <message>
        <source>the file lists no requirements, so it would check nothing</source>
        <translation>文件中没有列出需求，因此不会检查任何内容</translation>
    </message>
    <message>
        <source>nothing can be added at the end of this file; its last key must be a list of requirements</source>
        <translation>无法在此文件末尾添加内容；其最后一个键必须是需求列表</translation>
    </message>
    <message>
        <source>No error answers</source>
        <translation>没有错误应答</translation>
    </message>
    <message>
        <source>No malformed messages</source>
        <translation>没有畸形报文</translation>
    </message>
    <message>
        <source>{} is answered in time</source>
        <translation>{} 及时得到应答</translation>
    </message>
    <message>
        <source>{} keeps its cycle</source>
        <translation>{} 保持其周期</translation>
    </message>
    <message>
        <source>{} starts in time</source>
        <translation>{} 及时开始</translation>
    </message>
    <message>
        <source>{} is offered in time</source>
        <translation>{} 及时提供</translation>
    </message>
    <message>
        <source>{} keeps its defined cycle</source>
        <translation>{} 保持其定义的周期</translation>
    </message>
    <message>
        <source>The files are {} of one system, which begin with {}.</source>
        <translation>这些文件是同一系统的 {}，分别从 {} 开始。</translation>
    </message>
    <message>
        <source>Only the findings that a run has on its own are reported, so the restart is no reboot.</source>
        <translation>只报告每次运行自身就有的诊断，因此重新启动不算作重启。</translation>
    </message>
    <message>
        <source>Their times overlapped, so each run is moved behind the one before it.</source>
        <translation>它们的时间有重叠，因此每次运行都被移到前一次之后。</translation>
    </message>
    <message>
        <source>The same traffic was captured at {}.</source>
        <translation>同一流量在 {} 被抓取。</translation>
    </message>
    <message>
        <source>The analysis uses each datagram as it is at the point nearest its receiver.</source>
        <translation>分析以每个数据报在最靠近其接收方的抓包点的情况为准。</translation>
    </message>
    <message>
        <source>Their clocks differ, so the other findings may be wrong. Open the files of the points together, and their clocks are corrected.</source>
        <translation>它们的时钟不一致，因此其他诊断可能有误。请一起打开各抓包点的文件，时钟就会被校正。</translation>
    </message>
    <message>
        <source>{}: {} of {} from {} to {} passed {}, but not {}.</source>
        <translation>{0}：从 {3} 发往 {4} 的 {2}中，有 {1} 个经过了 {5}，但没有经过 {6}。</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>追踪</translation>
    </message>
    <message>
        <source>{} lost</source>
        <translation>丢失 {}</translation>
    </message>
    <message>
        <source>module 0x{:04x} port {}</source>
        <translation>模块 0x{:04x} 端口 {}</translation>
    </message>
    <message>
        <source>interface {}</source>
        <translation>网络接口 {}</translation>
    </message>
    <message>
        <source>The clock of {} is {} behind.</source>
        <translation>{} 的时钟慢 {}。</translation>
    </message>
    <message>
        <source>The clock of {} is {} ahead.</source>
        <translation>{} 的时钟快 {}。</translation>
    </message>
    <message>
        <source>{} It drifts by {:+.1f} ppm.</source>
        <translation>{} 其漂移为 {:+.1f} ppm。</translation>
    </message>
    <message>
        <source>a trace needs two capture points: several files, or a file with several interfaces or module ports</source>
        <translation>追踪需要两个抓包点：多个文件，或含多个网络接口或模块端口的文件</translation>
    </message>
    <message>
        <source>{} capture points are more than the {} that a trace can have</source>
        <translation>{} 个抓包点超过了追踪所允许的 {} 个</translation>
    </message>
    <message>
        <source>no traffic passes two of the capture points. They may show different runs, or a device between them may change addresses, ports or IP ids</source>
        <translation>没有流量经过其中两个抓包点。它们可能来自不同的运行，或者中间的设备修改了地址、端口或 IP ID</translation>
    </message>
    <message>
        <source>{}, acknowledgements</source>
        <translation>{}，确认</translation>
    </message>
    <message>
        <source>{}, answers</source>
        <translation>{}，应答</translation>
    </message>
    <message>
        <source>None of {} was lost between the points.</source>
        <translation>{}在各点之间均未丢失。</translation>
    </message>
    <message>
        <source>Lost between the points: {} of {}.</source>
        <translation>各点之间丢失：{1}中的 {0} 个。</translation>
    </message>
    <message>
        <source>Traffic passes {} in one direction only, so that offset includes the delay, and the latency is not known.</source>
        <translation>流量只沿一个方向经过 {}，因此该偏差包含了延迟，时延无法得知。</translation>
    </message>
    <message>
        <source>{} shares no traffic with the other points.</source>
        <translation>{} 与其他抓包点没有共同的流量。</translation>
    </message>
    <message>
        <source>The capture at {} dropped {}, which may look like loss.</source>
        <translation>{} 处的抓包丢弃了 {}，这可能看起来像丢失。</translation>
    </message>
    <message>
        <source>Offsets and latencies assume that the shortest delay is the same in both directions.</source>
        <translation>时钟偏差和时延假定两个方向的最短延迟相同。</translation>
    </message>
    <message>
        <source>The points are in one file, so their clocks are taken to agree.</source>
        <translation>这些抓包点在同一个文件中，因此认为它们的时钟一致。</translation>
    </message>
    <message>
        <source>The times of the merged frames are corrected to the clock of the first file.</source>
        <translation>合并后各帧的时间已校正到第一个文件的时钟。</translation>
    </message>
    <message>
        <source>{} seem to arrive before they were sent. A clock was probably set during the capture, so the latencies are wrong.</source>
        <translation>{}看起来在发送之前就已到达。抓包期间时钟可能被调整过，因此时延是错误的。</translation>
    </message>
    <message>
        <source>Not judged: {}, because the next point was not capturing, had not joined the multicast group, or shows other TCP segments.</source>
        <translation>未判断：{}，因为下一个点当时未在抓包、尚未加入组播组，或显示的是不同的 TCP 分段。</translation>
    </message>
    <message>
        <source>no requirement was made: that needs a stream with messages</source>
        <translation>未生成需求：这需要有报文的数据流</translation>
    </message>
    <message>
        <source>found by Discover</source>
        <translation>由主动发现找到</translation>
    </message>
    <message>
        <source>the capture is not running</source>
        <translation>抓包没有在运行</translation>
    </message>
    <message>
        <source>The default is the interface&apos;s address; on loopback, each peer gets its own. With a prefix length, as in 192.0.2.50/24, the peer is a host of its own</source>
        <translation>默认为接口的地址；在环回接口上，每个对端各有一个地址。带前缀长度时（如 192.0.2.50/24），该对端是一台独立主机</translation>
    </message>
    <message>
        <source>The MAC address of a host of its own. The default is made from its IP address</source>
        <translation>独立主机的 MAC 地址。默认由其 IP 地址生成</translation>
    </message>
    <message>
        <source>The VLAN id of a host of its own</source>
        <translation>独立主机的 VLAN ID</translation>
    </message>
    <message>
        <source>The priority in the VLAN tag, from 0 to 7</source>
        <translation>VLAN 标签中的优先级，0 到 7</translation>
    </message>
    <message>
        <source>The router through which a host of its own reaches other subnets</source>
        <translation>独立主机访问其他子网所经的路由器</translation>
    </message>
    <message>
        <source>Ask for the type of every endpoint that others announce, by TypeLookup</source>
        <translation>通过 TypeLookup 请求其他参与者通告的每个端点的类型</translation>
    </message>
    <message>
        <source>On a bridge: only what arrives on this interface is affected. The default is both directions</source>
        <translation>用于网桥：只影响从该接口到达的报文。默认为两个方向</translation>
    </message>
    <message>
        <source>Bridge</source>
        <translation>网桥</translation>
    </message>
    <message>
        <source>Start a bridge</source>
        <translation>启动网桥</translation>
    </message>
    <message>
        <source>The two interfaces, as in [eth0, eth1]</source>
        <translation>两个接口，例如 [eth0, eth1]</translation>
    </message>
    <message>
        <source>The name by which the setting peer of a fault refers to the bridge</source>
        <translation>故障的 peer 设置用来指代该网桥的名称</translation>
    </message>
    <message>
        <source>Let the step pass even if the bridge loses frames that no fault has named</source>
        <translation>即使网桥丢失了故障未指定的帧，该步骤也算通过</translation>
    </message>
    <message>
        <source>Cut the link</source>
        <translation>切断链路</translation>
    </message>
    <message>
        <source>How long the bridge forwards nothing. The next step starts at once</source>
        <translation>网桥停止转发的时长。下一步骤会立即开始</translation>
    </message>
    <message>
        <source>Whether the fault applies to sent or to received messages. Received datagrams can be dropped or changed</source>
        <translation>故障作用于发送的消息还是接收的消息。接收的数据报可以被丢弃或修改</translation>
    </message>
    <message>
        <source>On a bridge: reset the TCP connection in place of the message</source>
        <translation>用于网桥：不转发该报文，而是复位 TCP 连接</translation>
    </message>
    <message>
        <source>On a bridge: also affect the other messages that share the datagram</source>
        <translation>用于网桥：同时影响同一数据报中的其他报文</translation>
    </message>
    <message>
        <source>Whether the E2E CRC follows a change. By default it does for a peer, but not on a bridge</source>
        <translation>E2E CRC 是否随修改而更新。默认情况下，对端会更新，网桥不会</translation>
    </message>
    <message>
        <source>A reason. If the step does not pass, its test is then skipped and not failed</source>
        <translation>一个原因。如果该步骤未通过，其测试将被跳过而不算失败</translation>
    </message>
    <message>
        <source>Start a test</source>
        <translation>开始一个测试</translation>
    </message>
    <message>
        <source>The name of the test, which has all steps up to the next test</source>
        <translation>测试的名称；该测试包含直到下一个测试之前的所有步骤</translation>
    </message>
    <message>
        <source>What the test shows, for the report</source>
        <translation>该测试要证明什么，用于报告</translation>
    </message>
    <message>
        <source>The rule of a specification that the test checks</source>
        <translation>该测试所检查的规范条款</translation>
    </message>
    <message>
        <source>Values of variables, with one run for each, as in {code: [2, 3]}</source>
        <translation>变量的取值，每个值运行一次，例如 {code: [2, 3]}</translation>
    </message>
    <message>
        <source>A reason to skip the test</source>
        <translation>跳过该测试的原因</translation>
    </message>
    <message>
        <source>Variables to set from what the peer knows, as in {version: major}</source>
        <translation>根据对端已知的信息设置的变量，例如 {version: major}</translation>
    </message>
    <message>
        <source>How many messages may match. The step then waits for the whole time</source>
        <translation>最多允许多少条消息匹配。此时该步骤会等满整个时间</translation>
    </message>
    <message>
        <source>The step fails if a message comes earlier after its cause. With absent, earlier messages are allowed</source>
        <translation>如果消息在其起因之后过早到达，该步骤失败。使用 absent 时，允许较早的消息</translation>
    </message>
    <message>
        <source>A filter that each matching message must also pass. A list accepts any one of its filters, or nothing</source>
        <translation>每条匹配的消息还必须通过的过滤器。列表表示接受其中任意一个过滤器，或 nothing（无消息）</translation>
    </message>
    <message>
        <source>A field that must count up by 1 from each matching message to the next</source>
        <translation>在相邻的匹配消息之间必须加 1 的字段</translation>
    </message>
    <message>
        <source>Which messages count: any (also our own), received, outside (not sent by this run), device, or those of the named peer or link</source>
        <translation>哪些消息计入：any（包括我们自己的）、received、outside（非本次运行发送）、device，或指定对端或链路的消息</translation>
    </message>
    <message>
        <source>Check requirements</source>
        <translation>检查需求</translation>
    </message>
    <message>
        <source>A file of requirements, or a list as in such a file</source>
        <translation>需求文件，或与该文件中相同的列表</translation>
    </message>
    <message>
        <source>How long to wait before all traffic of the run or the test is checked</source>
        <translation>等待多久之后检查本次运行或测试的全部流量</translation>
    </message>
    <message>
        <source>Allow loss</source>
        <translation>允许丢帧</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>Interfaces</source>
        <translation>接口</translation>
    </message>
    <message>
        <source>Fetch all types</source>
        <translation>获取所有类型</translation>
    </message>
    <message>
        <source>Gateway</source>
        <translation>网关</translation>
    </message>
    <message>
        <source>Counts up</source>
        <translation>递增</translation>
    </message>
    <message>
        <source>MAC address</source>
        <translation>MAC 地址</translation>
    </message>
    <message>
        <source>Must pass</source>
        <translation>必须通过</translation>
    </message>
    <message>
        <source>Not before</source>
        <translation>不早于</translation>
    </message>
    <message>
        <source>Or skip because</source>
        <translation>否则跳过，原因</translation>
    </message>
    <message>
        <source>VLAN priority</source>
        <translation>VLAN 优先级</translation>
    </message>
    <message>
        <source>Purpose</source>
        <translation>目的</translation>
    </message>
    <message>
        <source>Reset the connection</source>
        <translation>复位连接</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>条款</translation>
    </message>
    <message>
        <source>Skip because</source>
        <translation>跳过原因</translation>
    </message>
    <message>
        <source>Update the E2E CRC</source>
        <translation>更新 E2E CRC</translation>
    </message>
    <message>
        <source>VLAN</source>
        <translation>VLAN</translation>
    </message>
    <message>
        <source>Whole datagram</source>
        <translation>整个数据报</translation>
    </message>
    <message>
        <source>{}: give an address and a port, as in 192.168.1.5:30509</source>
        <translation>{}：请给出地址和端口，例如 192.168.1.5:30509</translation>
    </message>
    <message>
        <source>The capture does not show the MAC address of {}, so one is made up.</source>
        <translation>抓包没有显示 {} 的 MAC 地址，因此使用生成的地址。</translation>
    </message>
    <message>
        <source>Only Discover has seen {}, so its VLAN is unknown.</source>
        <translation>只有主动发现见过 {}，因此它的 VLAN 未知。</translation>
    </message>
    <message>
        <source>, priority {}</source>
        <translation>，优先级 {}</translation>
    </message>
    <message>
        <source>{} sends two VLAN tags. A peer sends only the inner one.</source>
        <translation>{} 发送两层 VLAN 标签。对端只发送内层标签。</translation>
    </message>
    <message>
        <source>{} talks to {}, which seems to be in another subnet. Set the peer&apos;s gateway to reach it.</source>
        <translation>{} 与 {} 通信，后者似乎在另一个子网。请设置对端的网关以到达它。</translation>
    </message>
    <message>
        <source>{}: &quot;{}&quot; is not an IP address</source>
        <translation>{}：“{}”不是 IP 地址</translation>
    </message>
    <message>
        <source>update_crc needs a definition in types that puts an E2E header at the start of the payload</source>
        <translation>update_crc 需要 types 中有一个定义，其 E2E 头位于载荷开头</translation>
    </message>
    <message>
        <source>the E2E CRC does not fit the definition even before the change, so it cannot be updated</source>
        <translation>E2E CRC 在修改之前就与定义不符，因此无法更新</translation>
    </message>
    <message>
        <source>the E2E CRC of a message that spans several TCP segments cannot be updated</source>
        <translation>报文跨越多个 TCP 段时，无法更新其 E2E CRC</translation>
    </message>
    <message>
        <source>over TCP, a change must keep the size, or all later sequence numbers would be wrong</source>
        <translation>在 TCP 上，修改必须保持长度不变，否则之后的序列号都会出错</translation>
    </message>
    <message>
        <source>the changed message would be too large for a datagram</source>
        <translation>修改后的报文会超出数据报的大小上限</translation>
    </message>
    <message>
        <source>the fault fired 0 times: no matching message has the field {}. A value needs its type in types</source>
        <translation>故障触发了 0 次：匹配的报文都没有字段 {}。值需要在 types 中给出其类型</translation>
    </message>
    <message>
        <source>the fault has ended after it fired {}: {}</source>
        <translation>故障在触发 {} 后结束：{}</translation>
    </message>
    <message>
        <source>{}. It let {} pass unchanged: {}</source>
        <translation>{}。有 {} 未经修改就被放行：{}</translation>
    </message>
    <message>
        <source>{}. It could not examine {}, because a fault does not join DATA_FRAGs, TP segments or TCP segments</source>
        <translation>{}。有 {} 无法检查，因为故障不会重组 DATA_FRAG、TP 分段或 TCP 段</translation>
    </message>
    <message>
        <source>{}. The topic of {} was unknown, because the bridge has not seen their discovery; start the nodes after the bridge</source>
        <translation>{}。{} 的主题未知，因为网桥没有看到它们的发现过程；请先启动网桥，再启动节点</translation>
    </message>
    <message>
        <source>match: {} has a value only in a capture. On a bridge, use the fields of the headers and of the message, and choose the direction with from</source>
        <translation>match：{} 只在抓包中才有值。在网桥上，请使用各层头部和报文的字段，并用 from 选择方向</translation>
    </message>
    <message>
        <source>a fault that names the fields of IP fragments sees single frames, so it cannot also name the fields of a message</source>
        <translation>使用 IP 分片字段的故障只看到单个帧，因此不能同时使用报文的字段</translation>
    </message>
    <message>
        <source>{}: this setting needs a bridge, and the fault applies to a peer</source>
        <translation>{}：该设置需要网桥，而此故障作用于对端</translation>
    </message>
    <message>
        <source>of: on a bridge, choose the direction with from, as in from: eth0</source>
        <translation>of：在网桥上请用 from 选择方向，例如 from: eth0</translation>
    </message>
    <message>
        <source>received messages can only be dropped or changed; give drop: true, or set</source>
        <translation>接收的消息只能被丢弃或修改；请给出 drop: true 或 set</translation>
    </message>
    <message>
        <source>reset: the connection ends at the message, so the fault can do nothing else to it</source>
        <translation>reset：连接在该报文处结束，因此故障不能再对它做其他处理</translation>
    </message>
    <message>
        <source>update_crc: the fault sets no field of a message, so the CRC stays as it is</source>
        <translation>update_crc：该故障没有设置报文的任何字段，因此 CRC 保持不变</translation>
    </message>
    <message>
        <source>only a TCP connection can be reset</source>
        <translation>只有 TCP 连接才能复位</translation>
    </message>
    <message>
        <source>TCP repairs what is dropped, repeated or reordered, so the application would not see the fault. Over TCP, use set, delay or reset</source>
        <translation>TCP 会修复丢弃、重复和乱序，应用程序看不到这类故障。在 TCP 上请使用 set、delay 或 reset</translation>
    </message>
    <message>
        <source>an earlier fault has removed a field of set</source>
        <translation>先前的故障已移除 set 中的某个字段</translation>
    </message>
    <message>
        <source>{}: {} and the peer&apos;s address {} must have the same IP version</source>
        <translation>{}：{} 与对端地址 {} 的 IP 版本必须相同</translation>
    </message>
    <message>
        <source>Enter the id of a method. An Offer does not list the methods.</source>
        <translation>请输入方法 ID。Offer 不列出方法。</translation>
    </message>
    <message>
        <source>Enter one of the methods: {}</source>
        <translation>请输入以下方法之一：{}</translation>
    </message>
    <message>
        <source>Check the id. An Offer does not list the eventgroups, so this one is a guess.</source>
        <translation>请核对 ID。Offer 不列出事件组，因此这个 ID 是猜测的。</translation>
    </message>
    <message>
        <source>the Offer has no endpoint with the client&apos;s IP version</source>
        <translation>Offer 中没有与客户端 IP 版本相同的端点</translation>
    </message>
    <message>
        <source>the capture shows no service, subscription or announced endpoint of the selection</source>
        <translation>抓包中没有所选对象的服务、订阅或已通告的端点</translation>
    </message>
    <message>
        <source>A capture has no netmask, so check the prefix length.</source>
        <translation>抓包中没有子网掩码，请核对前缀长度。</translation>
    </message>
    <message>
        <source>Left out: {} whose announcement the capture lacks. Discover can fetch it.</source>
        <translation>已略去：抓包中缺少通告的 {}。主动发现可以获取通告。</translation>
    </message>
    <message>
        <source>The peers make no calls of their own, and answer no ROS 2 requests.</source>
        <translation>对端不会自己发起调用，也不应答 ROS 2 请求。</translation>
    </message>
    <message>
        <source>Two servers cannot share TCP port {}, so {} is offered at port {}.</source>
        <translation>两个服务端不能共用 TCP 端口 {}，因此 {} 在端口 {} 上提供。</translation>
    </message>
    <message>
        <source>the capture has no host, service, participant or node &quot;{}&quot;</source>
        <translation>抓包中没有主机、服务、参与者或节点“{}”</translation>
    </message>
    <message>
        <source>Discover may have missed something: {}.</source>
        <translation>主动发现可能有遗漏：{}。</translation>
    </message>
    <message>
        <source>the client of {} at {}</source>
        <translation>{} 位于 {} 的客户端</translation>
    </message>
    <message>
        <source>the server of {} at {}</source>
        <translation>{} 位于 {} 的服务端</translation>
    </message>
    <message>
        <source>Shrinking ended before a failure was reproduced.</source>
        <translation>尚未复现失败，精简就已结束。</translation>
    </message>
    <message>
        <source>running the whole scenario</source>
        <translation>正在运行整个场景</translation>
    </message>
    <message>
        <source>No check fails. The run fails at {}: {}</source>
        <translation>没有检查失败。运行在{}处失败：{}</translation>
    </message>
    <message>
        <source>The scenario does not fail, so there is nothing to shrink. For a flaky device, allow more repeats.</source>
        <translation>该场景没有失败，因此无可精简。对于不稳定的设备，请允许更多重复次数。</translation>
    </message>
    <message>
        <source>finding what the check needs</source>
        <translation>正在查找该检查所需的步骤</translation>
    </message>
    <message>
        <source>This is no reproduction: the check at {} also fails with nothing sent before it. If the device stays broken after a failure, give a reset command.</source>
        <translation>这不是复现：即使之前不发送任何内容，{} 处的检查也会失败。如果设备在失败后无法自行恢复，请给出复位命令。</translation>
    </message>
    <message>
        <source>removing steps</source>
        <translation>正在删除步骤</translation>
    </message>
    <message>
        <source>removing parts of messages</source>
        <translation>正在删除消息的组成部分</translation>
    </message>
    <message>
        <source>resetting fields</source>
        <translation>正在重置字段</translation>
    </message>
    <message>
        <source>shortening payloads</source>
        <translation>正在缩短载荷</translation>
    </message>
    <message>
        <source>Shrunk from {} to {} in {}. It fails at the check that was at {}.</source>
        <translation>已从 {}精简到 {} 个，共 {}。它在原先位于{} 的检查处失败。</translation>
    </message>
    <message>
        <source>Shrinking ended early, so a smaller scenario may exist.</source>
        <translation>精简提前结束，因此可能存在更小的场景。</translation>
    </message>
    <message>
        <source>Step {} had to stay. It was at {}.</source>
        <translation>步骤 {} 必须保留。它原先位于{}。</translation>
    </message>
    <message>
        <source>It needs: {}.</source>
        <translation>它需要：{}。</translation>
    </message>
    <message>
        <source>The check needs these steps in order to pass: {}.</source>
        <translation>该检查需要这些步骤才能通过：{}。</translation>
    </message>
    <message>
        <source>a scenario that runs for ever cannot be shrunk; give a number in place of forever</source>
        <translation>永远运行的场景无法精简；请用数字代替 forever</translation>
    </message>
    <message>
        <source>the pause</source>
        <translation>停顿</translation>
    </message>
    <message>
        <source>the repetitions</source>
        <translation>重复</translation>
    </message>
    <message>
        <source>the split</source>
        <translation>拆分</translation>
    </message>
    <message>
        <source>no suite tests the selection</source>
        <translation>没有测试套件适用于所选项</translation>
    </message>
    <message>
        <source>there is no suite named {}; the suites are {}</source>
        <translation>没有名为 {} 的测试套件；可用的套件有 {}</translation>
    </message>
    <message>
        <source>with: give lists of values, as in {{code: [2, 3]}}, or a list of rows, as in [{{a: 1, b: 2}}]</source>
        <translation>with：请给出取值列表，例如 {{code: [2, 3]}}，或行的列表，例如 [{{a: 1, b: 2}}]</translation>
    </message>
    <message>
        <source>it needs a value for: {}</source>
        <translation>缺少以下设置的值：{}</translation>
    </message>
    <message>
        <source>a test needs a name, as in test: Answers a call</source>
        <translation>测试需要名称，例如 test: Answers a call</translation>
    </message>
    <message>
        <source>a test must end, and runs once; to repeat its steps, use repeat</source>
        <translation>测试必须结束，且只运行一次；若要重复其步骤，请使用 repeat</translation>
    </message>
    <message>
        <source>the test has no check, so it could not fail; add a step such as expect</source>
        <translation>该测试没有检查，因此不可能失败；请添加 expect 之类的步骤</translation>
    </message>
    <message>
        <source>an earlier test has the same name: {}</source>
        <translation>前面已有同名的测试：{}</translation>
    </message>
    <message>
        <source>the scenario has no tests</source>
        <translation>该场景没有测试</translation>
    </message>
    <message>
        <source>there is no test named &quot;{}&quot;; the nearest is &quot;{}&quot;</source>
        <translation>没有名为“{}”的测试；最接近的是“{}”</translation>
    </message>
    <message>
        <source>it has not been run</source>
        <translation>尚未运行</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Frames {} to {} of {}</source>
        <translation>{2} 的第 {0} 至 {1} 帧</translation>
    </message>
    <message>
        <source>Purpose:</source>
        <translation>目的：</translation>
    </message>
    <message>
        <source>Rule:</source>
        <translation>条款：</translation>
    </message>
    <message>
        <source>Reason:</source>
        <translation>原因：</translation>
    </message>
    <message>
        <source>Run on {} UTC for {}, with Reprowire {}. The traffic is in {}.</source>
        <translation>运行于 {} UTC，历时 {}，使用 Reprowire {}。流量保存在 {}。</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Test report: {}</source>
        <translation>测试报告：{}</translation>
    </message>
    <message>
        <source>{} passed, {} failed, {} skipped</source>
        <translation>{} 项通过，{} 项失败，{} 项跳过</translation>
    </message>
    <message>
        <source>{}; nothing was tested</source>
        <translation>{}；未进行任何测试</translation>
    </message>
    <message>
        <source>FAILED</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>test &quot;{}&quot;: {}</source>
        <translation>测试“{}”：{}</translation>
    </message>
    <message>
        <source>the run was stopped</source>
        <translation>运行已被停止</translation>
    </message>
    <message>
        <source>the set-up failed: {}</source>
        <translation>准备步骤失败：{}</translation>
    </message>
    <message>
        <source>the run could not start</source>
        <translation>运行无法开始</translation>
    </message>
    <message>
        <source>the set-up has failed in {} tests in a row</source>
        <translation>准备步骤已连续在 {} 个测试中失败</translation>
    </message>
    <message>
        <source>cannot run the reset command: {}</source>
        <translation>无法运行复位命令：{}</translation>
    </message>
    <message>
        <source>the reset command has failed with status {}{}</source>
        <translation>复位命令失败，状态为 {}{}</translation>
    </message>
    <message>
        <source>between: give two interfaces, as in [eth0, eth1]</source>
        <translation>between：请给出两个接口，例如 [eth0, eth1]</translation>
    </message>
    <message>
        <source>between: there is no interface named {}</source>
        <translation>between：没有名为 {} 的接口</translation>
    </message>
    <message>
        <source>between: {} cannot be bridged to itself; give two different interfaces</source>
        <translation>between：{} 不能与自身桥接；请给出两个不同的接口</translation>
    </message>
    <message>
        <source>from: give {} or {}, which are the interfaces of the bridge</source>
        <translation>from：请给出网桥的接口 {} 或 {}</translation>
    </message>
    <message>
        <source>there is a loop: what the bridge sends comes back on {}. {} and {} must not be joined in any other way, such as by a switch. The bridge has stopped</source>
        <translation>存在环路：网桥发出的帧又从 {} 返回。{} 和 {} 不能再通过交换机等其他方式相连。网桥已停止</translation>
    </message>
    <message>
        <source>Not forwarded, because it is too large</source>
        <translation>因过大而未转发</translation>
    </message>
    <message>
        <source>Forwarded after {}</source>
        <translation>经 {} 处理后转发</translation>
    </message>
    <message>
        <source>As it arrived, before {}</source>
        <translation>到达时的原样，尚未经 {} 处理</translation>
    </message>
    <message>
        <source>the bridge was too far behind to forward the last frames of the run</source>
        <translation>网桥积压过多，未能转发本次运行的最后一些帧</translation>
    </message>
    <message>
        <source>{} came on {} faster than the bridge could read</source>
        <translation>{} 到达 {} 的速度超过了网桥的读取速度</translation>
    </message>
    <message>
        <source>{} of up to {} did not fit the MTU of {}, which is {}; give both interfaces the same MTU</source>
        <translation>{}（最大 {}）超出了 {} 的 MTU（{}）；请为两个接口设置相同的 MTU</translation>
    </message>
    <message>
        <source>{0} of up to {1} did not fit the MTU of {2}, because offloading had joined packets that the bridge cannot split. Turn that off with: ethtool -K {3} gro off lro off</source>
        <translation>{0}（最大 {1}）超出了 {2} 的 MTU，因为卸载功能合并了网桥无法拆分的数据包。可用此命令关闭：ethtool -K {3} gro off lro off</translation>
    </message>
    <message>
        <source>{} could not be sent on {}, and the first error was: {}</source>
        <translation>{} 无法从 {} 发出，第一个错误是：{}</translation>
    </message>
    <message>
        <source>{} had no link for {}</source>
        <translation>{} 的链路断开期间有 {}</translation>
    </message>
    <message>
        <source>{} found no room, because the delayed frames had filled {} MB</source>
        <translation>{} 无处存放，因为延迟的帧已占满 {} MB</translation>
    </message>
    <message>
        <source>the run ended before the time of {}</source>
        <translation>运行结束时仍有 {} 未到发送时间</translation>
    </message>
    <message>
        <source>forwarded {} from {} and {} from {}</source>
        <translation>转发了 {}（来自 {}）和 {} 帧（来自 {}）</translation>
    </message>
    <message>
        <source>{}, and lost none</source>
        <translation>{}，没有丢帧</translation>
    </message>
    <message>
        <source>{}, but the bridge itself lost {}: {}</source>
        <translation>{}，但网桥自身丢失了 {} 帧：{}</translation>
    </message>
    <message>
        <source>{}. If that is acceptable, add allow_loss: true</source>
        <translation>{}。如果可以接受，请添加 allow_loss: true</translation>
    </message>
    <message>
        <source>set: the new value must not change the size of a header</source>
        <translation>set：新值不能改变头部的长度</translation>
    </message>
    <message>
        <source>Samples of {}</source>
        <translation>{} 的样本</translation>
    </message>
    <message>
        <source>Heartbeats of {}</source>
        <translation>{} 的心跳</translation>
    </message>
    <message>
        <source>Acknowledgements of {}</source>
        <translation>{} 的确认</translation>
    </message>
    <message>
        <source>Requests of {}</source>
        <translation>{} 的请求</translation>
    </message>
    <message>
        <source>Answers of {}</source>
        <translation>{} 的应答</translation>
    </message>
    <message>
        <source>Packets from {} to {}</source>
        <translation>从 {} 到 {} 的数据包</translation>
    </message>
    <message>
        <source>Frames of {}</source>
        <translation>{} 帧</translation>
    </message>
    <message>
        <source>How long the bridge runs. Each fault must fire within this time</source>
        <translation>网桥运行的时长。每个故障都必须在这段时间内触发</translation>
    </message>
    <message>
        <source>No participant answered in DDS domain {}.</source>
        <translation>DDS 域 {} 中没有参与者应答。</translation>
    </message>
    <message>
        <source>No Offer came at {}. vsomeip ignores a Find for all services, so the wait must be longer than its Offer cycle.</source>
        <translation>{} 上没有收到 Offer。vsomeip 忽略查找所有服务的 Find，因此等待时间必须长于它的 Offer 周期。</translation>
    </message>
    <message>
        <source>This does not prove that nothing is there. The system may be on another interface than {}, or in another VLAN or subnet, or a firewall may drop its answers.</source>
        <translation>这并不能证明那里什么都没有。系统可能不在接口 {} 上，或在另一个 VLAN 或子网中，也可能是防火墙丢弃了应答。</translation>
    </message>
    <message>
        <source>DDS may use another domain, a Discovery Server, or no multicast.</source>
        <translation>DDS 可能使用另一个域、使用 Discovery Server，或不使用组播。</translation>
    </message>
    <message>
        <source>SOME/IP may use another SD group, or no service discovery.</source>
        <translation>SOME/IP 可能使用另一个 SD 组播组，或不使用服务发现。</translation>
    </message>
    <message>
        <source>Nothing answered.</source>
        <translation>没有任何应答。</translation>
    </message>
    <message>
        <source>Discover was stopped early, so answers may be missing</source>
        <translation>主动发现被提前停止，因此可能缺少应答</translation>
    </message>
    <message>
        <source>they are in a domain that Discover has not joined</source>
        <translation>它们在主动发现没有加入的域中</translation>
    </message>
    <message>
        <source>DDS Security may hide them</source>
        <translation>DDS Security 可能隐藏了它们</translation>
    </message>
    <message>
        <source>Discover cannot join a domain that has a tag</source>
        <translation>主动发现无法加入带有域标签的域</translation>
    </message>
    <message>
        <source>static discovery does not announce them</source>
        <translation>静态发现不通告它们</translation>
    </message>
    <message>
        <source>a firewall or another subnet may be in the way, or the duration is too short</source>
        <translation>可能被防火墙或不同的子网阻挡，或者等待时间太短</translation>
    </message>
    <message>
        <source>endpoints may be missing from {} at {}: {}</source>
        <translation>{}（位于 {}）的端点可能不全：{}</translation>
    </message>
    <message>
        <source>malformed SD messages from {} were left out</source>
        <translation>已略去来自 {} 的格式错误的 SD 报文</translation>
    </message>
    <message>
        <source>TypeLookup gave no complete answer for {}</source>
        <translation>TypeLookup 没有给出 {} 的完整应答</translation>
    </message>
    <message>
        <source>No participant describes {}, so the samples need definitions.</source>
        <translation>没有参与者描述 {}，因此这些样本需要定义。</translation>
    </message>
    <message>
        <source>Discover found {} with {}, and {}.</source>
        <translation>主动发现找到了 {}、{}和 {}。</translation>
    </message>
    <message>
        <source>no answer names {} of the capture; the application may have ended or restarted since, or it is in another domain or network</source>
        <translation>抓包中有 {}未出现在任何应答中；应用可能已经结束或重启，或者在另一个域或网络中</translation>
    </message>
    <message>
        <source>duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>the duration must be between 100 ms and 10 minutes</source>
        <translation>时长必须在 100 ms 到 10 分钟之间</translation>
    </message>
    <message>
        <source>Each participant that answers is asked for its endpoints, QoS and types, and for the names of its ROS 2 nodes. No other topic is read, and none is written.</source>
        <translation>向每个应答的参与者请求其端点、QoS、类型及其 ROS 2 节点的名称。不读取其他主题，也不写入任何主题。</translation>
    </message>
    <message>
        <source>there is nothing to ask for; give a DDS domain or an SD group</source>
        <translation>没有可询问的内容；请给出 DDS 域或 SD 组播组</translation>
    </message>
    <message>
        <source>Everything is sent from {} through {}, and ends after {}.</source>
        <translation>所有报文都从 {} 经 {} 发出，并在 {} 后结束。</translation>
    </message>
    <message>
        <source>there is no setting &quot;{}&quot;; give one of {}</source>
        <translation>没有设置“{}”；请给出以下之一：{}</translation>
    </message>
    <message>
        <source>choose an interface</source>
        <translation>请选择一个接口</translation>
    </message>
    <message>
        <source>{} has no address; give Discover one of its own, as in address=192.0.2.50/24</source>
        <translation>{} 没有地址；请为主动发现指定自己的地址，如 address=192.0.2.50/24</translation>
    </message>
    <message>
        <source>the capture shows discovery at {}, which needs an address of that IP version</source>
        <translation>抓包显示 {} 上有发现报文，这需要该 IP 版本的地址</translation>
    </message>
    <message>
        <source>domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>port {} of {}</source>
        <translation>端口 {}（{}）</translation>
    </message>
    <message>
        <source>ports {} to {} of {}</source>
        <translation>端口 {} 至 {}（{}）</translation>
    </message>
    <message>
        <source>with group=none, give the hosts to ask, as in discover=192.0.2.1</source>
        <translation>使用 group=none 时，请给出要询问的主机，如 discover=192.0.2.1</translation>
    </message>
    <message>
        <source>A participant joins DDS domain {}, and announces itself to {}.</source>
        <translation>一个参与者加入 DDS 域 {}，并向{}通告自己。</translation>
    </message>
    <message>
        <source>no Find is sent, because it would disturb the program that uses port {} on this machine; give Discover an address of its own, as in address=192.0.2.50/24</source>
        <translation>不发送 Find，因为这会干扰本机上使用端口 {} 的程序；请为主动发现指定自己的地址，如 address=192.0.2.50/24</translation>
    </message>
    <message>
        <source>A SOME/IP Find for all services goes to {}, four times. Nothing is subscribed to or called.</source>
        <translation>向 {} 发送四次查找所有服务的 SOME/IP Find。不订阅也不调用任何内容。</translation>
    </message>
    <message>
        <source>the captured frames have VLAN tags; unless {} adds the tag, give the settings vlan={} and address</source>
        <translation>抓到的帧带有 VLAN 标签；除非 {} 会添加该标签，否则请给出设置 vlan={} 和 address</translation>
    </message>
    <message>
        <source>the frames came faster than the interface could send them</source>
        <translation>帧到来的速度超过了接口的发送速度</translation>
    </message>
    <message>
        <source>the capture helper for {} does not answer</source>
        <translation>{} 的抓包辅助程序没有响应</translation>
    </message>
    <message>
        <source>{}: an empty filter would match every message; to mean that, write frame</source>
        <translation>{}：空过滤器会匹配所有消息；若确有此意，请写 frame</translation>
    </message>
    <message>
        <source>from: there is no peer or link named {}; give such a name, or any, received, outside or device</source>
        <translation>from：没有名为 {} 的对端或链路；请给出这样的名称，或 any、received、outside、device</translation>
    </message>
    <message>
        <source>must: give at least one filter. To expect that no message comes, write absent: true</source>
        <translation>must：请至少给出一个过滤器。若要期望没有消息到达，请写 absent: true</translation>
    </message>
    <message>
        <source>at_most: give {} or more, or lower the count</source>
        <translation>at_most：请给出 {} 或更大的数，或降低 count</translation>
    </message>
    <message>
        <source>{}: with absent, there is no message to check</source>
        <translation>{}：使用 absent 时，没有可检查的消息</translation>
    </message>
    <message>
        <source>keep: the step also passes with no message to take the values from</source>
        <translation>keep：该步骤在没有消息可供取值时也会通过</translation>
    </message>
    <message>
        <source>increments: give a field that is a number, and a count of 2 or more</source>
        <translation>increments：请给出数值字段，并且 count 至少为 2</translation>
    </message>
    <message>
        <source>no {}</source>
        <translation>没有 {}</translation>
    </message>
    <message>
        <source>not_before: the step ends before that time; make within longer</source>
        <translation>not_before：该步骤在此时间之前就结束了；请加大 within</translation>
    </message>
    <message>
        <source>a matching message came</source>
        <translation>有匹配的消息到达</translation>
    </message>
    <message>
        <source>a matching message came after {}, which is less than {}</source>
        <translation>匹配的消息在 {} 后到达，早于 {}</translation>
    </message>
    <message>
        <source>more than {} matched</source>
        <translation>匹配的消息超过 {}</translation>
    </message>
    <message>
        <source>the message must pass {}, but has {}</source>
        <translation>消息必须通过 {}，但其值为 {}</translation>
    </message>
    <message>
        <source> or </source>
        <translation> 或 </translation>
    </message>
    <message>
        <source>the message has no {}</source>
        <translation>消息中没有 {}</translation>
    </message>
    <message>
        <source>{} went from {} to {}</source>
        <translation>{} 从 {} 变为 {}</translation>
    </message>
    <message>
        <source>{} matched within {}. The last one: {}</source>
        <translation>{}在 {} 内匹配。最后一条：{}</translation>
    </message>
    <message>
        <source>this machine</source>
        <translation>本机</translation>
    </message>
    <message>
        <source>cannot send on {}: {}</source>
        <translation>无法在 {} 上发送：{}</translation>
    </message>
    <message>
        <source>address: give an address and a prefix length, as in 192.0.2.50/24 or fd00::50/64</source>
        <translation>address：请给出地址和前缀长度，例如 192.0.2.50/24 或 fd00::50/64</translation>
    </message>
    <message>
        <source>address: a host cannot have the address {}</source>
        <translation>address：主机不能使用地址 {}</translation>
    </message>
    <message>
        <source>mac: give a unicast MAC address, as in 02:00:00:00:00:50</source>
        <translation>mac：请给出单播 MAC 地址，例如 02:00:00:00:00:50</translation>
    </message>
    <message>
        <source>gateway: give the address of another host in the subnet of {}/{}</source>
        <translation>gateway：请给出 {}/{} 所在子网中另一台主机的地址</translation>
    </message>
    <message>
        <source>{}: give a number up to {}</source>
        <translation>{}：请给出不超过 {} 的数</translation>
    </message>
    <message>
        <source>{}: only a host of its own has this setting; also give the peer an address with a prefix length, as in 192.0.2.50/24</source>
        <translation>{}：只有独立主机才有此设置；请同时为该对端给出带前缀长度的地址，例如 192.0.2.50/24</translation>
    </message>
    <message>
        <source>{} in VLAN {}</source>
        <translation>{}（VLAN {}）</translation>
    </message>
    <message>
        <source>the address {} is in use by {}; disconnect that host, or choose another address</source>
        <translation>地址 {} 已被 {} 使用；请断开那台主机，或选择其他地址</translation>
    </message>
    <message>
        <source>{} does not answer the ARP requests of {}</source>
        <translation>{} 不应答 {} 的 ARP 请求</translation>
    </message>
    <message>
        <source>{} does not answer the neighbour solicitations of {}</source>
        <translation>{} 不应答 {} 的邻居请求</translation>
    </message>
    <message>
        <source>cannot send to {}: it is outside {}; change the prefix length, or give a gateway</source>
        <translation>无法发送到 {}：它不在 {} 之内；请修改前缀长度，或给出网关</translation>
    </message>
    <message>
        <source>another peer of this host has port {} already</source>
        <translation>该主机的另一个对端已占用端口 {}</translation>
    </message>
    <message>
        <source>cannot send to {}: the message is too large for a datagram</source>
        <translation>无法发送到 {}：消息太大，无法放入一个数据报</translation>
    </message>
    <message>
        <source>the host&apos;s TCP/IP stack cannot serve {}</source>
        <translation>主机的 TCP/IP 协议栈无法处理 {}</translation>
    </message>
    <message>
        <source>the host&apos;s TCP/IP stack has ended</source>
        <translation>主机的 TCP/IP 协议栈已结束</translation>
    </message>
    <message>
        <source>the host&apos;s TCP/IP stack has ended: {}</source>
        <translation>主机的 TCP/IP 协议栈已结束：{}</translation>
    </message>
    <message>
        <source>the host&apos;s TCP/IP stack does not answer</source>
        <translation>主机的 TCP/IP 协议栈没有响应</translation>
    </message>
    <message>
        <source>address: {0} does not have the address {1}. To make the peer a host of its own, add a prefix length, as in {1}/{2}</source>
        <translation>address：{0} 没有地址 {1}。若要让该对端成为独立主机，请加上前缀长度，例如 {1}/{2}</translation>
    </message>
    <message>
        <source>{} has no address. To make the peer a host of its own, give it one with a prefix length, as in address: 192.0.2.50/24</source>
        <translation>{} 没有地址。若要让该对端成为独立主机，请给出带前缀长度的地址，例如 address: 192.0.2.50/24</translation>
    </message>
    <message>
        <source>a host of its own needs an Ethernet interface; choose one in place of {}, or remove the peer&apos;s address, MAC address and VLAN</source>
        <translation>独立主机需要以太网接口；请选择一个来代替 {}，或删除该对端的地址、MAC 地址和 VLAN</translation>
    </message>
    <message>
        <source>the peer {} is on the same host, so give both the same prefix length, MAC address and gateway</source>
        <translation>对端 {} 位于同一主机，因此两者的前缀长度、MAC 地址和网关必须相同</translation>
    </message>
    <message>
        <source>the requirements cannot be checked, because the system dropped datagrams before they could be read</source>
        <translation>无法检查需求，因为系统在数据报被读取之前就丢弃了它们</translation>
    </message>
    <message>
        <source>keep: the peer has no value named {}; it has {}</source>
        <translation>keep：该对端没有名为 {} 的值；它有 {}</translation>
    </message>
    <message>
        <source>a scenario can have only one bridge</source>
        <translation>一个场景只能有一个网桥</translation>
    </message>
    <message>
        <source>the cut step needs a bridge. To cut off a peer, use silence</source>
        <translation>cut 步骤需要网桥。要切断对端，请使用 silence</translation>
    </message>
    <message>
        <source>the peer has no {} to keep</source>
        <translation>该对端没有可保存的 {}</translation>
    </message>
    <message>
        <source>the step sees only the traffic of the scenario&apos;s own peers and links, but this scenario starts no peer and sends nothing</source>
        <translation>该步骤只能看到场景自身的对端和链路的流量，但此场景没有启动对端，也不发送任何内容</translation>
    </message>
    <message>
        <source>a test cannot run as a step; run the scenario&apos;s tests</source>
        <translation>测试不能作为步骤运行；请运行该场景的测试</translation>
    </message>
    <message>
        <source>the bridge has stopped</source>
        <translation>网桥已停止</translation>
    </message>
    <message>
        <source>the traffic has not been read yet</source>
        <translation>流量尚未读取</translation>
    </message>
    <message>
        <source>An IP address or a GUID prefix. The participant ignores all other participants</source>
        <translation>IP 地址或 GUID 前缀。该参与者会忽略所有其他参与者</translation>
    </message>
    <message>
        <source>Only this participant</source>
        <translation>仅限此参与者</translation>
    </message>
    <message>
        <source>only: give an IP address, or a GUID prefix of 12 bytes</source>
        <translation>only：请给出 IP 地址，或 12 字节的 GUID 前缀</translation>
    </message>
    <message>
        <source>the writers of {} at {}</source>
        <translation>{} 的写者（位于 {}）</translation>
    </message>
    <message>
        <source>the readers of {} at {}</source>
        <translation>{} 的读者（位于 {}）</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>writers and readers at different times</source>
        <translation>写者与读者不同时存在</translation>
    </message>
    <message>
        <source>the output cannot be read again</source>
        <translation>无法再次读取输出</translation>
    </message>
    <message>
        <source>all chosen frames are of unknown protocols, so nothing was written</source>
        <translation>所选的帧都属于未知协议，因此未写入任何内容</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Left out, as frames of unknown protocols: {}.</source>
        <translation>已略去未知协议的帧：{}。</translation>
    </message>
    <message>
        <source>NOT ANONYMIZED: the contents of these frames of unknown protocols: {}.</source>
        <translation>未匿名化：这些未知协议的帧的内容：{}。</translation>
    </message>
    <message>
        <source>Kept with blank contents, as frames of unknown protocols: {}.</source>
        <translation>已保留未知协议的帧，其内容已清空：{}。</translation>
    </message>
    <message>
        <source>The findings were not compared with the original: {}.</source>
        <translation>未与原始抓包比较诊断：{}。</translation>
    </message>
    <message>
        <source>The file lacks these findings of the original: {}.</source>
        <translation>文件缺少原始抓包的这些诊断：{}。</translation>
    </message>
    <message>
        <source>The original has no findings about these messages.</source>
        <translation>原始抓包没有关于这些报文的诊断。</translation>
    </message>
    <message>
        <source>The file gives the same findings as the original ({}).</source>
        <translation>文件的诊断与原始抓包相同（{}）。</translation>
    </message>
    <message>
        <source>Replaced</source>
        <translation>已替换</translation>
    </message>
    <message>
        <source>Pseudonym</source>
        <translation>假名</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原值</translation>
    </message>
    <message>
        <source>Replaced: {}.</source>
        <translation>已替换：{}。</translation>
    </message>
    <message>
        <source>Blanked: {} of payloads.</source>
        <translation>已清空：{}的载荷。</translation>
    </message>
    <message>
        <source>Set to zero, because these bytes may hold anything: {}.</source>
        <translation>这些字节可能包含任何内容，因此已置零：{}。</translation>
    </message>
    <message>
        <source>Removed: comments, the names of interfaces, and all else that the file says about the computer that captured.</source>
        <translation>已删除：注释、接口名称，以及文件中关于抓包计算机的所有其他信息。</translation>
    </message>
    <message>
        <source>Kept: times, sizes, ports, VLAN ids, SOME/IP ids, DDS domains, vendors and QoS, the structure of types, standard addresses and names, and the length and punctuation of each name.</source>
        <translation>已保留：时间、大小、端口、VLAN ID、SOME/IP ID，DDS 的域、厂商和 QoS，类型的结构，标准地址和标准名称，以及每个名称的长度和标点。</translation>
    </message>
    <message>
        <source>NOT ANONYMIZED: the names of topics, types, members, partitions and nodes.</source>
        <translation>未匿名化：主题、类型、成员、分区和节点的名称。</translation>
    </message>
    <message>
        <source>NOT ANONYMIZED: {} of payloads.</source>
        <translation>未匿名化：{}的载荷。</translation>
    </message>
    <message>
        <source>Look at {} before you pass the file on. They are malformed, so a number in them may really be a few bytes of a name or a payload.</source>
        <translation>转交文件之前，请查看 {}。它们格式错误，其中的数字可能实际上是名称或载荷的几个字节。</translation>
    </message>
    <message>
        <source>A partition has a wildcard inside a word, so it may match other partitions than before.</source>
        <translation>某个分区的通配符位于单词内部，因此它匹配的分区可能与之前不同。</translation>
    </message>
    <message>
        <source>The file lacks {}, because their framing was not understood.</source>
        <translation>文件缺少 {}，因为无法识别它们的封装。</translation>
    </message>
    <message>
        <source>Only you will be able to run the capture helper. With it, each of your programs can read all network traffic of this machine, and send any frame. This lasts until the helper is built or unpacked again.</source>
        <translation>只有你能运行抓包辅助程序。你的任何程序都可以通过它读取本机的全部网络流量，并发送任意帧。该权限在辅助程序重新构建或重新解压之前一直有效。</translation>
    </message>
    <message>
        <source>The user {0} becomes a member of the group {1}. Only its members can run the capture helper. With it, each of their programs can read all network traffic of this machine, and send any frame.</source>
        <translation>用户 {0} 将加入 {1} 组。只有该组的成员能运行抓包辅助程序。他们的任何程序都可以通过它读取本机的全部网络流量，并发送任意帧。</translation>
    </message>
    <message>
        <source>you have joined the group {} since you logged in. Log in again to capture</source>
        <translation>你是在本次登录之后加入 {} 组的。请重新登录后再抓包</translation>
    </message>
    <message>
        <source>only members of the group {} may capture and send raw frames. Join the group with:</source>
        <translation>只有 {} 组的成员才能抓包和发送原始帧。请用以下命令加入该组：</translation>
    </message>
    <message>
        <source>no right to capture. {} cannot get it, because its file system is mounted with nosuid. Move Reprowire to another folder, such as /opt</source>
        <translation>没有抓包权限。{} 所在的文件系统以 nosuid 方式挂载，因此无法获得该权限。请把 Reprowire 移到其他目录，例如 /opt</translation>
    </message>
    <message>
        <source>the system denies the right to capture, although {} has it. A container or a sandbox can be the cause</source>
        <translation>虽然 {} 具有抓包权限，系统仍然拒绝抓包。原因可能是容器或沙箱</translation>
    </message>
    <message>
        <source>no right to capture. Give it to the capture helper, once after each build or update, with:</source>
        <translation>没有抓包权限。请在每次构建或更新之后，用以下命令把权限授予抓包辅助程序：</translation>
    </message>
    <message>
        <source>The members of the group {} can run the capture helper. With it, each of their programs can read all network traffic of this machine, and send any frame.</source>
        <translation>{} 组的成员能运行抓包辅助程序。他们的任何程序都可以通过它读取本机的全部网络流量，并发送任意帧。</translation>
    </message>
    <message>
        <source>pkexec was killed</source>
        <translation>pkexec 被终止</translation>
    </message>
    <message>
        <source>the right to capture was not granted, because pkexec got no authorization: {}</source>
        <translation>未能授予抓包权限，因为 pkexec 没有获得授权：{}</translation>
    </message>
    <message>
        <source>the right to capture was not granted, because a command has failed: {}</source>
        <translation>未能授予抓包权限，因为有命令执行失败：{}</translation>
    </message>
    <message>
        <source>a retransmission, or a copy for another receiver</source>
        <translation>重传，或发给其他接收方的副本</translation>
    </message>
    <message>
        <source>it disposes or unregisters an instance, and has no value</source>
        <translation>它销毁或注销实例，没有数值</translation>
    </message>
    <message>
        <source>the capture lacks the announcement of the writer; bind a type to it</source>
        <translation>抓包中缺少该写者的通告；请为它绑定类型</translation>
    </message>
    <message>
        <source>the type is not known; add its definition</source>
        <translation>类型未知；请添加其定义</translation>
    </message>
    <message>
        <source>the payload is encrypted, or is not CDR</source>
        <translation>载荷已加密，或不是 CDR</translation>
    </message>
    <message>
        <source>the payload does not fit its type</source>
        <translation>载荷与其类型不符</translation>
    </message>
    <message>
        <source>the payload has too many values for JSON</source>
        <translation>载荷的数值太多，无法转为 JSON</translation>
    </message>
    <message>
        <source>the payload was not captured to its end</source>
        <translation>载荷未被完整抓取</translation>
    </message>
    <message>
        <source>not a ROS 2 topic, so ros2 bag could not play it; export it alone</source>
        <translation>不是 ROS 2 主题，ros2 bag 无法播放；请单独导出</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Encoding</source>
        <translation>编码</translation>
    </message>
    <message>
        <source>Left out {}: {}.</source>
        <translation>已略去 {}：{}。</translation>
    </message>
    <message>
        <source>Left out {} of {}: {}.</source>
        <translation>已略去 {1} 的 {0}：{2}。</translation>
    </message>
    <message>
        <source>Missing between the others: {}, which were lost, lack a fragment or did not pass the filter.</source>
        <translation>中间缺少 {}，它们已丢失、缺少分片或未通过过滤器。</translation>
    </message>
    <message>
        <source>No definition is known for {}. Only a ROS 2 installation that has the type can read it.</source>
        <translation>没有 {} 的定义。只有安装了该类型的 ROS 2 才能读取它。</translation>
    </message>
    <message>
        <source>ros2 bag cannot play this file, because it has JSON for {}. Export the ROS 2 topics alone.</source>
        <translation>ros2 bag 无法播放此文件，因为其中的 {} 是 JSON。请单独导出 ROS 2 主题。</translation>
    </message>
    <message>
        <source>the topic {} has no writer</source>
        <translation>主题 {} 没有写者</translation>
    </message>
    <message>
        <source>an MCAP file holds at most {} topics; choose fewer</source>
        <translation>一个 MCAP 文件最多容纳 {} 个主题；请少选一些</translation>
    </message>
    <message>
        <source>the chosen messages have no samples, so nothing was written</source>
        <translation>所选报文中没有样本，因此未写入任何内容</translation>
    </message>
    <message>
        <source>no sample can be exported, so nothing was written. {}</source>
        <translation>没有可导出的样本，因此未写入任何内容。{}</translation>
    </message>
    <message>
        <source>at most {} can be sorted, so the list is in capture order; narrow it with a filter</source>
        <translation>最多只能对 {} 排序，因此列表按捕获顺序显示；请用过滤器缩小范围</translation>
    </message>
    <message>
        <source>the capture is anonymized and its payloads are blank, so no value is real</source>
        <translation>抓包已匿名化，载荷已清空，因此所有数值都不是真实的</translation>
    </message>
    <message>
        <source>the work was cancelled</source>
        <translation>操作已取消</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>The capture is an extract, so it reports missing messages only where its original did. The counts may include messages that were left out.</source>
        <translation>抓包是摘录，因此只在原始抓包也报告报文缺失时才报告。其中的计数可能包含被略去的报文。</translation>
    </message>
    <message>
        <source>the temporary file cannot be read</source>
        <translation>无法读取临时文件</translation>
    </message>
    <message>
        <source>The original also had findings that these frames do not show: {}.</source>
        <translation>原始抓包还有这些帧未能显示的诊断：{}。</translation>
    </message>
    <message>
        <source>These findings of the original need more frames than the extract has: {}.</source>
        <translation>原始抓包的以下诊断需要比摘录更多的帧：{}。</translation>
    </message>
    <message>
        <source>{}, {} not run</source>
        <translation>{}，{} 项未运行</translation>
    </message>
    <message>
        <source>not run</source>
        <translation>未运行</translation>
    </message>
    <message>
        <source>{}: split cannot be used with a peer; send the message through a link</source>
        <translation>{}：split 不能与对端一起使用；请通过链路发送该报文</translation>
    </message>
    <message>
        <source>an answer came, which is shorter than its length says</source>
        <translation>收到了应答，但它比其长度字段所示的短</translation>
    </message>
    <message>
        <source>some messages are inside headers that are not decoded</source>
        <translation>部分报文位于未解码的协议头之内</translation>
    </message>
    <message>
        <source>an unknown link layer</source>
        <translation>未知的链路层</translation>
    </message>
    <message>
        <source>IP protocol {}</source>
        <translation>IP 协议 {}</translation>
    </message>
    <message>
        <source>a tunnel to UDP port {}</source>
        <translation>发往 UDP 端口 {} 的隧道</translation>
    </message>
    <message>
        <source>further unknown protocols</source>
        <translation>其他未知协议</translation>
    </message>
    <message>
        <source>RTPS or SOME/IP is found in {} inside {}, which Reprowire does not decode.</source>
        <translation>在 {}中发现了 RTPS 或 SOME/IP，但其外层是 Reprowire 不解码的内容：{}。</translation>
    </message>
    <message>
        <source>These messages are neither listed nor analysed.</source>
        <translation>这些报文既不列出，也不分析。</translation>
    </message>
    <message>
        <source>{} protects {}.</source>
        <translation>{} 保护了 {}。</translation>
    </message>
    <message>
        <source>If such frames carry RTPS or SOME/IP, those messages are neither listed nor analysed.</source>
        <translation>如果这些帧承载 RTPS 或 SOME/IP，其中的报文既不列出，也不分析。</translation>
    </message>
    <message>
        <source>Messages between the same ports are also decoded, so these frames may be copies of them.</source>
        <translation>相同端口之间也有已解码的报文，因此这些帧可能是它们的副本。</translation>
    </message>
    <message>
        <source>Messages are not decoded</source>
        <translation>报文未解码</translation>
    </message>
    <message>
        <source>Capture where the traffic has no such header, for example on vxlan0 or macsec0. Or cut the header off: for VXLAN over IPv4, &quot;editcap -L -C 50 in.pcap out.pcap&quot; does that.</source>
        <translation>请在流量不带该协议头的位置抓包，例如 vxlan0 或 macsec0。也可以去掉该协议头：对于 IPv4 上的 VXLAN，可使用 &quot;editcap -L -C 50 in.pcap out.pcap&quot;。</translation>
    </message>
    <message>
        <source>some frames come from an anonymized capture and have blank payloads, so their values are not real</source>
        <translation>部分帧来自已匿名化的抓包，载荷已清空，因此它们的数值不是真实的</translation>
    </message>
    <message>
        <source>{}: the argument {} cannot be optional without a tag, so it is always expected; give each argument an id</source>
        <translation>{}：参数 {} 不带标签就不能是可选的，因此它必须始终存在；请给每个参数指定 id</translation>
    </message>
</context>
<context>
    <name>counted</name>
    <message>
        <source>ERROR message</source>
        <translation>条 ERROR 报文</translation>
    </message>
    <message>
        <source>IP datagram</source>
        <translation>个 IP 数据报</translation>
    </message>
    <message>
        <source>RTPS message</source>
        <translation>条 RTPS 报文</translation>
    </message>
    <message>
        <source>SOME/IP message</source>
        <translation>条 SOME/IP 报文</translation>
    </message>
    <message>
        <source>answer</source>
        <translation>个应答</translation>
    </message>
    <message>
        <source>byte</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>call</source>
        <translation>次调用</translation>
    </message>
    <message>
        <source>destination</source>
        <translation>个目的地</translation>
    </message>
    <message>
        <source>error</source>
        <translation>个错误</translation>
    </message>
    <message>
        <source>warning</source>
        <translation>个警告</translation>
    </message>
    <message>
        <source>note</source>
        <translation>条提示</translation>
    </message>
    <message>
        <source>event</source>
        <translation>个事件</translation>
    </message>
    <message>
        <source>file</source>
        <translation>个文件</translation>
    </message>
    <message>
        <source>frame</source>
        <translation>帧</translation>
    </message>
    <message>
        <source>malformed message</source>
        <translation>条畸形报文</translation>
    </message>
    <message>
        <source>message</source>
        <translation>条报文</translation>
    </message>
    <message>
        <source>more pair</source>
        <translation>对</translation>
    </message>
    <message>
        <source>object</source>
        <translation>个对象</translation>
    </message>
    <message>
        <source>other frame</source>
        <translation>个其他帧</translation>
    </message>
    <message>
        <source>other participant</source>
        <translation>个参与者</translation>
    </message>
    <message>
        <source>piece</source>
        <translation>段</translation>
    </message>
    <message>
        <source>request</source>
        <translation>个请求</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>个样本</translation>
    </message>
    <message>
        <source>segmented message</source>
        <translation>条分段报文</translation>
    </message>
    <message>
        <source>service</source>
        <translation>个服务</translation>
    </message>
    <message>
        <source>step</source>
        <translation>个步骤</translation>
    </message>
    <message>
        <source>submessage</source>
        <translation>条子报文</translation>
    </message>
    <message>
        <source>time</source>
        <translation>次</translation>
    </message>
    <message>
        <source>type</source>
        <translation>个类型</translation>
    </message>
    <message>
        <source>writer</source>
        <translation>个写者</translation>
    </message>
    <message>
        <source>fragment</source>
        <translation>个分片</translation>
    </message>
    <message>
        <source>field</source>
        <translation>个字段</translation>
    </message>
    <message>
        <source>datagram</source>
        <translation>个数据报</translation>
    </message>
    <message>
        <source>participant</source>
        <translation>个参与者</translation>
    </message>
    <message>
        <source>endpoint</source>
        <translation>个端点</translation>
    </message>
    <message>
        <source>round</source>
        <translation>轮</translation>
    </message>
    <message>
        <source>subscription</source>
        <translation>个订阅</translation>
    </message>
    <message>
        <source>lane</source>
        <translation>条泳道</translation>
    </message>
    <message>
        <source>element</source>
        <translation>个元素</translation>
    </message>
    <message>
        <source>word</source>
        <translation>个单词</translation>
    </message>
    <message>
        <source>argument</source>
        <translation>个参数</translation>
    </message>
    <message>
        <source>part</source>
        <translation>个部分</translation>
    </message>
    <message>
        <source>packet</source>
        <translation>个数据包</translation>
    </message>
    <message>
        <source>similar finding</source>
        <translation>条类似的诊断</translation>
    </message>
    <message>
        <source>other finding</source>
        <translation>条其他诊断</translation>
    </message>
    <message>
        <source>other host</source>
        <translation>台其他主机</translation>
    </message>
    <message>
        <source>reader</source>
        <translation>个读者</translation>
    </message>
    <message>
        <source>new sample</source>
        <translation>个新样本</translation>
    </message>
    <message>
        <source>connection</source>
        <translation>个连接</translation>
    </message>
    <message>
        <source>new Offer</source>
        <translation>个新的 Offer</translation>
    </message>
    <message>
        <source>PDU</source>
        <translation>个 PDU</translation>
    </message>
    <message>
        <source>member</source>
        <translation>个成员</translation>
    </message>
    <message>
        <source>change</source>
        <translation>处变化</translation>
    </message>
    <message>
        <source>item</source>
        <translation>个条目</translation>
    </message>
    <message>
        <source>interval</source>
        <translation>个间隔</translation>
    </message>
    <message>
        <source>value</source>
        <translation>个值</translation>
    </message>
    <message>
        <source>run</source>
        <translation>次运行</translation>
    </message>
    <message>
        <source>requirement</source>
        <translation>条需求</translation>
    </message>
    <message>
        <source>matching message</source>
        <translation>条匹配的报文</translation>
    </message>
    <message>
        <source>test</source>
        <translation>个测试</translation>
    </message>
    <message>
        <source>delayed frame</source>
        <translation>个延迟的帧</translation>
    </message>
    <message>
        <source>topic</source>
        <translation>个主题</translation>
    </message>
</context>
</TS>
