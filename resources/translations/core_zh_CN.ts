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
        <source>Capture on one of the hosts or on a mirror port, with no snap length, and start before the applications do.</source>
        <translation>请在其中一台主机或镜像端口上抓包，不要限制截取长度，并在应用启动之前开始。</translation>
    </message>
    <message>
        <source>The capture missed frames</source>
        <translation>抓包漏帧</translation>
    </message>
    <message>
        <source>Capture with a capture filter, on a quieter interface or to a faster disk, and check the mirror port&apos;s load.</source>
        <translation>请使用抓包过滤器、流量更小的接口或更快的磁盘，并检查镜像端口的负载。</translation>
    </message>
    <message>
        <source>Malformed message</source>
        <translation>畸形报文</translation>
    </message>
    <message>
        <source>The details of each message mark the bytes. A receiver drops the message, or its rest, without a word.</source>
        <translation>每条报文的详情中标出了有问题的字节。接收方会静默丢弃该报文或其剩余部分。</translation>
    </message>
    <message>
        <source>Incomplete IP datagram</source>
        <translation>IP 数据报不完整</translation>
    </message>
    <message>
        <source>One lost fragment loses the whole datagram. Keep messages below the MTU, and check switches and firewalls for dropped fragments.</source>
        <translation>丢失一个分片就会丢失整个数据报。请让报文小于 MTU，并检查交换机和防火墙是否丢弃分片。</translation>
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
        <source>Topic names must be equal to the letter. ROS 2 puts rt/ before its names.</source>
        <translation>主题名必须完全一致。ROS 2 会在名称前加上 rt/。</translation>
    </message>
    <message>
        <source>Alone in its domain</source>
        <translation>域内没有其他参与者</translation>
    </message>
    <message>
        <source>If they should talk, give them the same domain id (ROS_DOMAIN_ID in ROS 2).</source>
        <translation>如果它们应当通信，请设置相同的域 ID（ROS 2 中为 ROS_DOMAIN_ID）。</translation>
    </message>
    <message>
        <source>Discovery failed</source>
        <translation>发现失败</translation>
    </message>
    <message>
        <source>Both need the same multicast group, domain tag and VLAN, and no firewall in the way of multicast or of their unicast ports.</source>
        <translation>双方需要相同的组播组、域标签和 VLAN，且防火墙不能阻挡组播或它们的单播端口。</translation>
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
        <source>Look for loss in the network and in socket buffers. To have it repaired, use RELIABLE with a deep enough history.</source>
        <translation>请排查网络和套接字缓冲区中的丢包。若要重传，请使用 RELIABLE 并设置足够深的历史。</translation>
    </message>
    <message>
        <source>Loss repaired</source>
        <translation>丢失已修复</translation>
    </message>
    <message>
        <source>Nothing is missing, but later samples waited for each repair. If it is frequent, check the network and the reader&apos;s socket buffer.</source>
        <translation>没有数据缺失，但后续样本需等待每次重传。若频繁发生，请检查网络和读者的套接字缓冲区。</translation>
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
        <source>Check whether the reader&apos;s process is stopped, blocked in a callback or at its resource limits. Once its history is full, the writer blocks or overwrites.</source>
        <translation>请检查读者进程是否已暂停、阻塞在回调中或达到资源上限。历史写满后，写者会阻塞或覆盖样本。</translation>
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
        <source>Check what held up the writing application, or offer a longer deadline.</source>
        <translation>请检查是什么拖慢了写入方应用，或提供更长的截止期。</translation>
    </message>
    <message>
        <source>Clock step</source>
        <translation>时钟跳变</translation>
    </message>
    <message>
        <source>Check the time synchronization of that host, or of the capturing one if all participants jump together. Readers that order by source time or apply a lifespan may drop samples.</source>
        <translation>请检查该主机的时间同步；若所有参与者同时跳变，则检查抓包主机。按源时间排序或设有生存期的读者可能丢弃样本。</translation>
    </message>
    <message>
        <source>GUID collision</source>
        <translation>GUID 冲突</translation>
    </message>
    <message>
        <source>Peers take the two for one. Look for a prefix that is set by hand, or for cloned machines or containers.</source>
        <translation>对端会把两者当成同一个。请排查手工设置的前缀，或克隆的机器和容器。</translation>
    </message>
    <message>
        <source>Subscription refused</source>
        <translation>订阅被拒绝</translation>
    </message>
    <message>
        <source>Compare the eventgroup, version and endpoints with the server&apos;s configuration, and read its log.</source>
        <translation>请对照服务端配置检查事件组、版本和端点，并查看其日志。</translation>
    </message>
    <message>
        <source>Subscription unanswered</source>
        <translation>订阅无应答</translation>
    </message>
    <message>
        <source>Check that the Subscribe goes from and to the SD port, and that no firewall or route keeps it from the server.</source>
        <translation>请确认 Subscribe 的源端口和目的端口都是 SD 端口，且未被防火墙或路由阻挡。</translation>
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
        <source>Check that the server runs, and that it uses the same ids, multicast group, SD port and VLAN.</source>
        <translation>请确认服务端正在运行，且使用相同的 ID、组播组、SD 端口和 VLAN。</translation>
    </message>
    <message>
        <source>Offer expired</source>
        <translation>Offer 已过期</translation>
    </message>
    <message>
        <source>Check whether the server crashed or lost its link, and that its TTL is well above its offer cycle.</source>
        <translation>请检查服务端是否崩溃或链路中断，并确认其 TTL 远大于 Offer 周期。</translation>
    </message>
    <message>
        <source>Reboot</source>
        <translation>重启</translation>
    </message>
    <message>
        <source>Find out why it restarted. If it did not, its SD session counter is wrong, or two stacks share its address.</source>
        <translation>请查明重启原因。若并未重启，则是 SD 会话计数器有误，或两个协议栈共用了该地址。</translation>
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
        <source>Codes below 0x20 mostly come from the stack: compare ids and versions. Higher ones are defined by the interface.</source>
        <translation>小于 0x20 的返回码多来自协议栈：请核对 ID 和版本。更大的返回码由接口定义。</translation>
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
        <source>The client may have given up by then. Check the server&apos;s handler and load.</source>
        <translation>客户端那时可能已经放弃。请检查服务端的处理函数和负载。</translation>
    </message>
    <message>
        <source>Events lost</source>
        <translation>事件丢失</translation>
    </message>
    <message>
        <source>The sender counted them, so look between its stack and the capture: its socket buffer, the switch, the cable.</source>
        <translation>发送方已为它们计数，请排查其协议栈与抓包点之间：套接字缓冲区、交换机和线缆。</translation>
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
        <source>A receiver drops these. Compare the profile, Data ID and offset of both ends, and look for whatever changes the bytes on the way.</source>
        <translation>接收方会丢弃这些报文。请核对两端的 Profile、Data ID 和偏移，并排查途中是否有环节改动了字节。</translation>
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
        <source>The capture dropped {} before its last one, so a message that seems lost may have arrived.</source>
        <translation>抓包在最后一帧之前丢弃了 {}，因此看似丢失的报文可能已经到达。</translation>
    </message>
    <message>
        <source>The snap length cut {} short. What followed the cut, such as further samples or discovery data, cannot be known.</source>
        <translation>截取长度截断了 {}。截断处之后的内容（如更多样本或发现数据）无从得知。</translation>
    </message>
    <message>
        <source>{} came twice, as on a mirror port or the any interface. Second copies are listed, but count for nothing else; a real duplicate cannot be told from them.</source>
        <translation>{}出现了两次，常见于镜像端口或 any 接口。副本会列出但不参与分析；真正的重复无法与之区分。</translation>
    </message>
    <message>
        <source>{} sent {}: {}.</source>
        <translation>{} 发送了 {}：{}。</translation>
    </message>
    <message>
        <source>Unicast is seen in one direction only. If the capture misses the other, it cannot be known what was answered or acknowledged.</source>
        <translation>只看到一个方向的单播。若抓包漏掉了另一方向，就无从得知哪些已被应答或确认。</translation>
    </message>
    <message>
        <source>Only multicast is seen. If the capture was made on a third port of a switch, it cannot be known who has matched, subscribed, called or answered.</source>
        <translation>只看到组播。若是在交换机的第三个端口上抓包，就无从得知谁已匹配、订阅、调用或应答。</translation>
    </message>
    <message>
        <source>{} from {} to {} never completed: some fragments are missing.{}</source>
        <translation>从 {1} 到 {2} 的 {0}未能重组：缺少部分分片。{3}</translation>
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
        <source> and {} more</source>
        <translation> 等另外 {} 项</translation>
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
        <source>at {} s</source>
        <translation>于 {} s</translation>
    </message>
    <message>
        <source> The capture dropped frames, so the fault may be its own.</source>
        <translation>抓包有丢帧，问题可能出在抓包本身。</translation>
    </message>
    <message>
        <source>A DDS reader is stalled with no progress for</source>
        <translation>DDS 读者多久没有进展算停滞</translation>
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
        <source>A Subscribe is unanswered if the next Offer comes after</source>
        <translation>Subscribe 之后多久出现下一个 Offer 算无应答</translation>
    </message>
    <message>
        <source>A cyclic event has stalled if it skips this many cycles</source>
        <translation>周期事件跳过多少个周期算中断</translation>
    </message>
    <message>
        <source>A pause of a cyclic event is no stall below</source>
        <translation>周期事件暂停短于多久不算中断</translation>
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
        <source>at least </source>
        <translation>至少 </translation>
    </message>
    <message>
        <source>, the first {} listed</source>
        <translation>，列出前 {} 个</translation>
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
        <source>Last</source>
        <translation>最近一次</translation>
    </message>
    <message>
        <source>Type defined in</source>
        <translation>类型定义于</translation>
    </message>
    <message>
        <source>{}: {} of the writer in {} {} not fit {} as defined in {}. {}</source>
        <translation>{0}：{2} 中写者的 {1}不符合 {5} 中定义的 {4}。{6}</translation>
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
        <source>the reader in {} missed {} and asked again; the writer in {} repaired {} after {}{}.</source>
        <translation>{0} 中的读者漏收了 {1} 并请求重传；{2} 中的写者在{4} {5} 后完成重传。</translation>
    </message>
    <message>
        <source>at most </source>
        <translation>至多</translation>
    </message>
    <message>
        <source>the reader in {} asked for {}, but the writer in {} moved on without sending it again.</source>
        <translation>{} 中的读者请求了 {}，但 {} 中的写者没有重传就继续了。</translation>
    </message>
    <message>
        <source>{} of the writer in {} never reached the best-effort reader in {}.</source>
        <translation>{1} 中写者的 {0} 未到达 {2} 中的尽力而为读者。</translation>
    </message>
    <message>
        <source>{} of the writer in {} never appeared, and the stream is best-effort.</source>
        <translation>{1} 中写者的 {0} 从未出现，且该流为尽力而为。</translation>
    </message>
    <message>
        <source>They may lie in what the snap length cut off.</source>
        <translation>它们可能位于被截取长度截掉的部分。</translation>
    </message>
    <message>
        <source>the reader in {} {} for {}{}, while the writer in {} had more and kept asking. It began {}{}.</source>
        <translation>{} 中的读者{}，持续{} {}，而 {} 中的写者还有更多样本并不断询问。开始{}{}。</translation>
    </message>
    <message>
        <source>kept asking for sample {}</source>
        <translation>一直请求样本 {}</translation>
    </message>
    <message>
        <source>acknowledged nothing after sample {}</source>
        <translation>在样本 {} 之后再无确认</translation>
    </message>
    <message>
        <source>up to </source>
        <translation>最多 </translation>
    </message>
    <message>
        <source> and happened </source>
        <translation>，共发生 </translation>
    </message>
    <message>
        <source> and never ended</source>
        <translation>，且一直未恢复</translation>
    </message>
    <message>
        <source>a reader acknowledges {} of the writer in {}, which the capture lacks. The capture missed that, not the reader.</source>
        <translation>有读者确认了 {1} 中写者的 {0}，但抓包里没有。漏掉的是抓包，而非读者。</translation>
    </message>
    <message>
        <source> Of the {} fragments of sample {}, missing: {}.</source>
        <translation>样本 {1} 的 {0} 个分片中缺少：{2}。</translation>
    </message>
    <message>
        <source>{} of the writer in {} never came whole.{}{}</source>
        <translation>{1} 中写者的 {0} 从未完整到达。{2}{3}</translation>
    </message>
    <message>
        <source>the writer in {} missed its deadline of {} {}, first {}{}. Its longest pause was {}.</source>
        <translation>{} 中的写者超过其 {} 的截止期 {}，首次{}{}。最长暂停为 {}。</translation>
    </message>
    <message>
        <source> for the instance ({})</source>
        <translation>，实例为（{}）</translation>
    </message>
    <message>
        <source>the timestamps of the writer in {} jumped against the capture&apos;s clock {}, first {}; the largest step is {} {}.</source>
        <translation>{0} 中写者的时间戳相对抓包时钟跳变了 {1}，首次{2}；最大一次{4} {3}。</translation>
    </message>
    <message>
        <source>back</source>
        <translation>回退</translation>
    </message>
    <message>
        <source>ahead</source>
        <translation>前跳</translation>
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
        <source>{} is alone in domain {}</source>
        <translation>{} 独自位于域 {}</translation>
    </message>
    <message>
        <source>. Participants in different domains never talk.</source>
        <translation>。不同域中的参与者不会通信。</translation>
    </message>
    <message>
        <source>they announce to different groups, {} and {}</source>
        <translation>它们向不同的组播组通告，分别是 {} 和 {}</translation>
    </message>
    <message>
        <source>no VLAN</source>
        <translation>无 VLAN</translation>
    </message>
    <message>
        <source>one uses {}, the other {}</source>
        <translation>一方使用 {}，另一方使用 {}</translation>
    </message>
    <message>
        <source>{} addresses the other, which never answers</source>
        <translation>{} 向对方发送了报文，但对方从未应答</translation>
    </message>
    <message>
        <source>neither addresses the other, although unicast between their hosts is seen</source>
        <translation>虽然能看到两台主机之间的单播，但双方都未向对方发送报文</translation>
    </message>
    <message>
        <source>{} and {} are both in domain {}, but never exchange endpoints: {}.</source>
        <translation>{} 和 {} 同在域 {}，却从未交换端点：{}。</translation>
    </message>
    <message>
        <source> The latter also fails with {}.</source>
        <translation>后者与另外 {}也发现失败。</translation>
    </message>
    <message>
        <source>{} announces {}, where nothing ever speaks or answers. Its peers sent {} there.</source>
        <translation>{} 通告了 {}，但该地址从未发送或应答。对端向那里发送了 {}。</translation>
    </message>
    <message>
        <source>The capture lacks the announcement of {}, as when it starts after discovery. Their topics, types and QoS cannot be known.</source>
        <translation>抓包中缺少 {}的通告，常见于在发现阶段之后才开始抓包。其主题、类型和 QoS 无从得知。</translation>
    </message>
    <message>
        <source>letter case</source>
        <translation>大小写</translation>
    </message>
    <message>
        <source>ROS 2&apos;s prefix</source>
        <translation>ROS 2 前缀</translation>
    </message>
    <message>
        <source>a slash</source>
        <translation>一个斜杠</translation>
    </message>
    <message>
        <source>one character</source>
        <translation>一个字符</translation>
    </message>
    <message>
        <source>{} writes &quot;{}&quot; and {} reads &quot;{}&quot;. The names differ only by {}, so they never meet.</source>
        <translation>{} 写入“{}”，而 {} 读取“{}”。两个名称只差{}，因此永远不会匹配。</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>said goodbye </source>
        <translation>正常退出</translation>
    </message>
    <message>
        <source>lease expired </source>
        <translation>租约过期</translation>
    </message>
    <message>
        <source>last heard </source>
        <translation>最后出现</translation>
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
        <source>fell silent {} with no goodbye, and its lease of {} ran out</source>
        <translation>{} 未告别便沉默，其 {} 的租约已过期</translation>
    </message>
    <message>
        <source>was silent for longer than its lease of {} {}, for up to {}, with no goodbye</source>
        <translation>未告别且沉默超过其 {} 的租约 {}，最长 {}</translation>
    </message>
    <message>
        <source>The GUID prefix {} is announced from both {} and {}, with different locators.</source>
        <translation>GUID 前缀 {} 同时由 {} 和 {} 通告，且定位器不同。</translation>
    </message>
    <message>
        <source>{} sent {} that {} encrypted or in a vendor&apos;s own form. What samples they hold, and whether any are lost, cannot be known.</source>
        <translation>{0} 发送了 {1}，它们已加密或为厂商私有格式。其中有哪些样本、是否丢失都无从得知。</translation>
    </message>
    <message>
        <source>kind {}</source>
        <translation>类别 {}</translation>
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
        <source> (the default)</source>
        <translation>（默认值）</translation>
    </message>
    <message>
        <source>the reader asks for {} {}, the writer offers {}</source>
        <translation>读者要求 {} 为 {}，写者提供的是 {}</translation>
    </message>
    <message>
        <source>the writer&apos;s type is {}, the reader&apos;s is {}</source>
        <translation>写者的类型是 {}，读者的是 {}</translation>
    </message>
    <message>
        <source>both name the type {}, but their definitions of it differ</source>
        <translation>双方的类型名都是 {}，但定义不同</translation>
    </message>
    <message>
        <source>the writer&apos;s {} is {}, the reader&apos;s is {}</source>
        <translation>写者的 {} 是 {}，读者的是 {}</translation>
    </message>
    <message>
        <source> on </source>
        <translation> @ </translation>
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
        <source>writer</source>
        <translation>写者</translation>
    </message>
    <message>
        <source>reader</source>
        <translation>读者</translation>
    </message>
    <message>
        <source>{} {}in {}</source>
        <translation>{} {}· {}</translation>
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
        <source>To </source>
        <translation>发往 </translation>
    </message>
    <message>
        <source>matched</source>
        <translation>已匹配</translation>
    </message>
    <message>
        <source>no match: </source>
        <translation>不匹配：</translation>
    </message>
    <message>
        <source>Types differ</source>
        <translation>类型差异</translation>
    </message>
    <message>
        <source>{}: {}. The writer in {} and the reader in {} {}.</source>
        <translation>{}：{}。{} 中的写者与 {} 中的读者{}。</translation>
    </message>
    <message>
        <source>do not match</source>
        <translation>不匹配</translation>
    </message>
    <message>
        <source>should not match</source>
        <translation>按标准不应匹配</translation>
    </message>
    <message>
        <source> The first difference: {}.</source>
        <translation>第一处差异：{}。</translation>
    </message>
    <message>
        <source> Only the {} refuses; the {} reports a match.</source>
        <translation>只有{}拒绝；{}报告已匹配。</translation>
    </message>
    <message>
        <source>Both stacks tolerate it; another may not.</source>
        <translation>这两个协议栈都能容忍，其他协议栈未必。</translation>
    </message>
    <message>
        <source>Each has a partner in its own partition.</source>
        <translation>双方在各自的分区中都有匹配对象。</translation>
    </message>
    <message>
        <source>The topic is spread over several partitions, which looks meant.</source>
        <translation>该主题分布在多个分区，看起来是有意为之。</translation>
    </message>
    <message>
        <source> The topic has {} like it.</source>
        <translation>该主题还有 {}存在同样的问题。</translation>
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
        <source>Bandwidth</source>
        <translation>带宽</translation>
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
        <source>is not unicast</source>
        <translation>不是单播地址</translation>
    </message>
    <message>
        <source>names no address</source>
        <translation>没有给出地址</translation>
    </message>
    <message>
        <source>is a loopback address</source>
        <translation>是回环地址</translation>
    </message>
    <message>
        <source>has port 0</source>
        <translation>端口为 0</translation>
    </message>
    <message>
        <source>its endpoint {} is neither UDP nor TCP</source>
        <translation>其端点 {} 既不是 UDP 也不是 TCP</translation>
    </message>
    <message>
        <source>its endpoint {} {}</source>
        <translation>其端点 {} {}</translation>
    </message>
    <message>
        <source>its SD session id went from {} to {} with the reboot flag set</source>
        <translation>其 SD 会话 ID 从 {} 变为 {}，且重启标志置位</translation>
    </message>
    <message>
        <source>its reboot flag came back on</source>
        <translation>其重启标志重新置位</translation>
    </message>
    <message>
        <source>it names no endpoint</source>
        <translation>它没有给出端点</translation>
    </message>
    <message>
        <source>the Subscribe was sent by multicast</source>
        <translation>Subscribe 是通过组播发送的</translation>
    </message>
    <message>
        <source>the offer had ended</source>
        <translation>Offer 已经结束</translation>
    </message>
    <message>
        <source>that instance had not been offered</source>
        <translation>该实例未曾提供</translation>
    </message>
    <message>
        <source>it asks for major version {}, but {} is offered</source>
        <translation>它请求主版本 {}，而提供的是 {}</translation>
    </message>
    <message>
        <source>{} is a second endpoint of its kind</source>
        <translation>{} 是同类型的第二个端点</translation>
    </message>
    <message>
        <source>it names {}, a transport that is not offered</source>
        <translation>它给出了 {}，而该传输方式未提供</translation>
    </message>
    <message>
        <source>{} had not connected</source>
        <translation>{} 尚未建立连接</translation>
    </message>
    <message>
        <source>its endpoint {} is at another address than its sender</source>
        <translation>其端点 {} 与发送方地址不同</translation>
    </message>
    <message>
        <source>from {} to {}</source>
        <translation>从 {} 到 {}</translation>
    </message>
    <message>
        <source>{} {} never arrived. The sender counts once for all its events, and the session ids missing then are {}.</source>
        <translation>{1} 的 {0}未到达。发送方对所有事件统一计数，当时缺失的会话 ID 为 {2}。</translation>
    </message>
    <message>
        <source>{} {} never arrived: session id{} {}.</source>
        <translation>{1} 的 {0}未到达：会话 ID {3}。</translation>
    </message>
    <message>
        <source>It has no cycle to confirm that, and other events may have used the ids.</source>
        <translation>它没有周期可供印证，这些 ID 也可能被其他事件使用。</translation>
    </message>
    <message>
        <source>TCP loses nothing, so the sender dropped them or the capture missed them.</source>
        <translation>TCP 不会丢数据，所以是发送方丢弃或抓包漏掉了它们。</translation>
    </message>
    <message>
        <source>{}: its cycle of {} {} paused {}for {}{}, {}{}. {}</source>
        <translation>{0}：{2} 的 {1} 周期暂停了 {3}（{4}{5}），{6}{7}。{8}</translation>
    </message>
    <message>
        <source>first </source>
        <translation>首次</translation>
    </message>
    <message>
        <source>No session id is missing.</source>
        <translation>没有缺失会话 ID。</translation>
    </message>
    <message>
        <source>It has no session ids, so events may as well be lost.</source>
        <translation>它没有会话 ID，因此也可能是事件丢失。</translation>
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
        <source>{} rebooted{} {}, {} after its last SD message: {}. That ends its offers and subscriptions.{}</source>
        <translation>{} 重启了{}{}，距其上一条 SD 报文 {}：{}。它的 Offer 和订阅随之结束。{}</translation>
    </message>
    <message>
        <source>, first</source>
        <translation>，首次</translation>
    </message>
    <message>
        <source> Not subscribed again: </source>
        <translation>未重新订阅：</translation>
    </message>
    <message>
        <source>Reboots</source>
        <translation>重启次数</translation>
    </message>
    <message>
        <source>{} sends service discovery from port {}, not from the SD port {}. Stacks such as vsomeip ignore it.</source>
        <translation>{} 从端口 {} 而非 SD 端口 {} 发送服务发现报文。vsomeip 等协议栈会忽略它。</translation>
    </message>
    <message>
        <source> that no open request matches (PRS_SOMEIP_00927, 00739)</source>
        <translation>，没有与之对应的未决请求（PRS_SOMEIP_00927、00739）</translation>
    </message>
    <message>
        <source> in reply to an event (PRS_SOMEIP_00188)</source>
        <translation>，用来回应事件（PRS_SOMEIP_00188）</translation>
    </message>
    <message>
        <source> in reply to a fire-and-forget call (PRS_SOMEIP_00189)</source>
        <translation>，用来回应无应答调用（PRS_SOMEIP_00189）</translation>
    </message>
    <message>
        <source>{} with the return code {}, which only an answer may carry (PRS_SOMEIP_00058)</source>
        <translation>{}，其返回码为 {}，而只有应答才可携带它（PRS_SOMEIP_00058）</translation>
    </message>
    <message>
        <source> with the return code E_OK (PRS_SOMEIP_00058)</source>
        <translation>，其返回码为 E_OK（PRS_SOMEIP_00058）</translation>
    </message>
    <message>
        <source>{} with interface version {}, while {} is offered (PRS_SOMEIP_00053)</source>
        <translation>{}，其接口版本为 {}，而提供的是 {}（PRS_SOMEIP_00053）</translation>
    </message>
    <message>
        <source>{} to the end</source>
        <translation>{} 至末尾</translation>
    </message>
    <message>
        <source>bytes </source>
        <translation>字节 </translation>
    </message>
    <message>
        <source>lacks </source>
        <translation>缺少</translation>
    </message>
    <message>
        <source>has segments that disagree on </source>
        <translation>各分段在此处不一致：</translation>
    </message>
    <message>
        <source>{}: {} from {} cannot be put together. {} session id {} {}.{}</source>
        <translation>{0}：来自 {2} 的 {1}无法重组。{3}会话 ID 为 {4}，{5}。{6}</translation>
    </message>
    <message>
        <source>The first, with</source>
        <translation>第一条的</translation>
    </message>
    <message>
        <source>The one with</source>
        <translation>其</translation>
    </message>
    <message>
        <source>They may lie outside the capture.</source>
        <translation>它们可能在抓包范围之外。</translation>
    </message>
    <message>
        <source>{}: {} sent {} {}.{}</source>
        <translation>{}：{} 向 {} 发送了 {}。{}</translation>
    </message>
    <message>
        <source>The capture may miss the other direction.</source>
        <translation>抓包可能漏掉了另一方向。</translation>
    </message>
    <message>
        <source>{}: {} never answered {} from {}, {}{}.{}{}</source>
        <translation>{0}：{1} 从未应答来自 {3} 的 {2}，{4}{5}。{6}{7}</translation>
    </message>
    <message>
        <source> of </source>
        <translation> / </translation>
    </message>
    <message>
        <source>the first </source>
        <translation>首个发送</translation>
    </message>
    <message>
        <source>sent </source>
        <translation>发送</translation>
    </message>
    <message>
        <source> Its offer had ended by then.</source>
        <translation>那时它的 Offer 已经结束。</translation>
    </message>
    <message>
        <source>Nothing at all is seen from that address, so the capture may miss its direction.</source>
        <translation>完全看不到来自该地址的流量，抓包可能漏掉了该方向。</translation>
    </message>
    <message>
        <source>{}: {} answered {} {}.</source>
        <translation>{}：{} 应答了 {}，{}。</translation>
    </message>
    <message>
        <source>with </source>
        <translation>返回码为 </translation>
    </message>
    <message>
        <source>only after {}{}; the limit is {}</source>
        <translation>耗时 {}{}；上限为 {}</translation>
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
        <source>It happened {}, for up to {}</source>
        <translation>共发生 {}，最长 {}</translation>
    </message>
    <message>
        <source>It was gone for {}</source>
        <translation>它消失了 {}</translation>
    </message>
    <message>
        <source>It never came back</source>
        <translation>它再也没有恢复</translation>
    </message>
    <message>
        <source>{}: the Offer of {} ran out {} after its TTL of {} s, with no renewal and no StopOffer. {}.{}</source>
        <translation>{}：{} 的 Offer {} 因 {} s 的 TTL 到期而失效，既未续期也没有 StopOffer。{}。{}</translation>
    </message>
    <message>
        <source>The capture sees no multicast, by which Offers are renewed.</source>
        <translation>抓包看不到组播，而 Offer 正是通过组播续期的。</translation>
    </message>
    <message>
        <source>{}: no client can use the Offer of {}, since {}.</source>
        <translation>{}：没有客户端能使用 {} 的 Offer，因为{}。</translation>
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
        <source>{}: {} looked for it {}, but no Offer matches.</source>
        <translation>{}：{} 查找了 {}，但没有匹配的 Offer。</translation>
    </message>
    <message>
        <source> It asks for minor version {}, and {} offers {}.</source>
        <translation>它请求次版本 {}，而 {} 提供的是 {}。</translation>
    </message>
    <message>
        <source> {} offers instance {}.</source>
        <translation>{} 提供的是实例 {}。</translation>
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
        <source>Looks for </source>
        <translation>查找 </translation>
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
        <source>, which is of another major version</source>
        <translation>（其主版本不同）</translation>
    </message>
    <message>
        <source> It would fit {}.</source>
        <translation>它符合 {}。</translation>
    </message>
    <message>
        <source>the counter repeats {}</source>
        <translation>计数器重复了 {}</translation>
    </message>
    <message>
        <source>the counter jumps from {} to {}</source>
        <translation>计数器从 {} 跳到 {}</translation>
    </message>
    <message>
        <source>fail the E2E check. The first, under</source>
        <translation>未通过 E2E 校验。第一条：</translation>
    </message>
    <message>
        <source>fails the E2E check, under</source>
        <translation>未通过 E2E 校验：</translation>
    </message>
    <message>
        <source>do not fit the definition in</source>
        <translation>不符合此处的定义：</translation>
    </message>
    <message>
        <source>does not fit the definition in</source>
        <translation>不符合此处的定义：</translation>
    </message>
    <message>
        <source>{} {}: {} from {} {} {}</source>
        <translation>{0} {1}：来自 {3} 的 {2}{4}{5}</translation>
    </message>
    <message>
        <source>Method</source>
        <translation>方法</translation>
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
        <source>event</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>method</source>
        <translation>方法</translation>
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
        <source>the subscription of {} to eventgroup {}</source>
        <translation>{} 对事件组 {} 的订阅</translation>
    </message>
    <message>
        <source>It may be because </source>
        <translation>可能是因为</translation>
    </message>
    <message>
        <source>, or </source>
        <translation>，或者</translation>
    </message>
    <message>
        <source>The wire shows no reason, and it was granted at another time</source>
        <translation>报文中看不出原因，且它在其他时候曾被接受</translation>
    </message>
    <message>
        <source>The wire shows no reason, so the server may not know that eventgroup, or may deny access</source>
        <translation>报文中看不出原因，服务端可能不认识该事件组，或拒绝访问</translation>
    </message>
    <message>
        <source>; it grants </source>
        <translation>；它接受的有 </translation>
    </message>
    <message>
        <source>{}: {} refused {}, {}. {}.</source>
        <translation>{}：{} 拒绝了 {}，共 {}。{}。</translation>
    </message>
    <message>
        <source>{}: {} left {} unanswered {}, with neither Ack nor Nack before its next Offer.{}</source>
        <translation>{}：{} 未应答 {}，共 {}，在下一个 Offer 之前既无 Ack 也无 Nack。{}</translation>
    </message>
    <message>
        <source>Eventgroup </source>
        <translation>事件组 </translation>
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
        <source>Subscriber </source>
        <translation>订阅者 </translation>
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
        <source>{} in {}, {} from {}</source>
        <translation>{}（{}，{}），来自 {}</translation>
    </message>
    <message>
        <source>{} in {}{} from {}</source>
        <translation>{}（{}{}），来自 {}</translation>
    </message>
    <message>
        <source>Acknowledged by </source>
        <translation>确认方 </translation>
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
        <source>Payload, </source>
        <translation>载荷，</translation>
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
        <source>: empty</source>
        <translation>：空</translation>
    </message>
    <message>
        <source>: {}{}{} {}{}</source>
        <translation>：{0}{1} {3}{4}</translation>
    </message>
    <message>
        <source>session id</source>
        <translation>会话 ID</translation>
    </message>
    <message>
        <source>sample</source>
        <translation>样本</translation>
    </message>
    <message>
        <source>, {} after the one before</source>
        <translation>，距上一个 {}</translation>
    </message>
    <message>
        <source>, {} after {}</source>
        <translation>，距{1} {0}</translation>
    </message>
    <message>
        <source>the request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>its timestamp</source>
        <translation>其时间戳</translation>
    </message>
    <message>
        <source>
Reader: {}</source>
        <translation>
读者：{}</translation>
    </message>
    <message>
        <source>
At {} s</source>
        <translation>
位于 {} s</translation>
    </message>
    <message>
        <source>, frame {}</source>
        <translation>，第 {} 帧</translation>
    </message>
    <message>
        <source>{}
One of {} here; zoom in for each</source>
        <translation>{}
此处共 {} 个；放大可逐个查看</translation>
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
        <source>UDP to</source>
        <translation>UDP 发往</translation>
    </message>
    <message>
        <source>TCP to</source>
        <translation>TCP 发往</translation>
    </message>
    <message>
        <source>TCP server at</source>
        <translation>TCP 服务端位于</translation>
    </message>
    <message>
        <source>Raw Ethernet to</source>
        <translation>原始以太网发往</translation>
    </message>
    <message>
        <source>{} {} through {}</source>
        <translation>{} {}，经由 {}</translation>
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
        <source>The peer&apos;s name; by default the latest that can do this</source>
        <translation>对端的名称；默认为最近一个能执行此操作的对端</translation>
    </message>
    <message>
        <source>What later steps call it</source>
        <translation>后续步骤引用它的名称</translation>
    </message>
    <message>
        <source>The network interface that it is on</source>
        <translation>它所在的网络接口</translation>
    </message>
    <message>
        <source>Its IPv4 address; by default the interface&apos;s, and on loopback one of its own</source>
        <translation>它的 IPv4 地址；默认为接口的地址，在回环接口上则独占一个</translation>
    </message>
    <message>
        <source>The multicast group and port of service discovery</source>
        <translation>服务发现的组播组和端口</translation>
    </message>
    <message>
        <source>Seconds for which its entries hold</source>
        <translation>其条目的有效秒数</translation>
    </message>
    <message>
        <source>Before its first message</source>
        <translation>发送第一条报文之前的延迟</translation>
    </message>
    <message>
        <source>Of the first message, with a delay that doubles</source>
        <translation>第一条报文的重复次数，延迟逐次加倍</translation>
    </message>
    <message>
        <source>The first such delay</source>
        <translation>第一次重复的延迟</translation>
    </message>
    <message>
        <source>By its definition, as in {speed: 30} or {speed: {count: 1}}</source>
        <translation>按其定义填写，如 {speed: 30} 或 {speed: {count: 1}}</translation>
    </message>
    <message>
        <source>Or as bytes: hex, or as in {fill: count, size: 3000}</source>
        <translation>或填写字节：十六进制，或如 {fill: count, size: 3000}</translation>
    </message>
    <message>
        <source>Fields of its E2E header, as in {counter: {count: 1}}</source>
        <translation>其 E2E 头的字段，如 {counter: {count: 1}}</translation>
    </message>
    <message>
        <source>The type&apos;s name. A reader with none takes that of the first writer</source>
        <translation>类型名。未指定类型的读者采用第一个写者的类型</translation>
    </message>
    <message>
        <source>Whether the topic has a key; by default as its type says</source>
        <translation>主题是否有键；默认由类型决定</translation>
    </message>
    <message>
        <source>By default reliable; for a reader with no type, as the writer</source>
        <translation>默认为 reliable；未指定类型的读者与写者一致</translation>
    </message>
    <message>
        <source>Whether late readers get earlier samples</source>
        <translation>后加入的读者是否收到先前的样本</translation>
    </message>
    <message>
        <source>How many samples of each instance a writer keeps</source>
        <translation>写者为每个实例保留多少样本</translation>
    </message>
    <message>
        <source>Names, with commas between them</source>
        <translation>名称，以逗号分隔</translation>
    </message>
    <message>
        <source>The longest pause between samples</source>
        <translation>样本之间的最长间隔</translation>
    </message>
    <message>
        <source>The delay that is acceptable</source>
        <translation>可接受的延迟</translation>
    </message>
    <message>
        <source>Who shows that the writer lives</source>
        <translation>由谁表明写者存活</translation>
    </message>
    <message>
        <source>How often that must be</source>
        <translation>表明存活的最长间隔</translation>
    </message>
    <message>
        <source>By default shared; for a reader with no type, as the writer</source>
        <translation>默认为 shared；未指定类型的读者与写者一致</translation>
    </message>
    <message>
        <source>Of an exclusive writer</source>
        <translation>独占写者的强度</translation>
    </message>
    <message>
        <source>Which time orders samples</source>
        <translation>按哪个时间排序样本</translation>
    </message>
    <message>
        <source>By default as usual for the type; a reader takes both</source>
        <translation>默认为该类型的惯用表示；读者两种都接受</translation>
    </message>
    <message>
        <source>Its entity id</source>
        <translation>它的实体 ID</translation>
    </message>
    <message>
        <source>More for its announcement, as in [PID_USER_DATA: 0102]</source>
        <translation>通告中的附加参数，如 [PID_USER_DATA: 0102]</translation>
    </message>
    <message>
        <source>SOME/IP peers</source>
        <translation>SOME/IP 对端</translation>
    </message>
    <message>
        <source>Its id, or its name in the definitions</source>
        <translation>它的 ID，或它在定义中的名称</translation>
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
        <source>The interface version; by default the definition&apos;s, or 1</source>
        <translation>接口版本；默认为定义中的版本，否则为 1</translation>
    </message>
    <message>
        <source>The minor version</source>
        <translation>次版本</translation>
    </message>
    <message>
        <source>Its UDP port</source>
        <translation>它的 UDP 端口</translation>
    </message>
    <message>
        <source>Its TCP port</source>
        <translation>它的 TCP 端口</translation>
    </message>
    <message>
        <source>A group and port for its events</source>
        <translation>用于事件的组播组和端口</translation>
    </message>
    <message>
        <source>Between its Offers</source>
        <translation>Offer 之间的间隔</translation>
    </message>
    <message>
        <source>Answer a method</source>
        <translation>应答方法</translation>
    </message>
    <message>
        <source>Its id or name</source>
        <translation>它的 ID 或名称</translation>
    </message>
    <message>
        <source>Answer with the request&apos;s payload</source>
        <translation>用请求的载荷应答</translation>
    </message>
    <message>
        <source>Answer with an ERROR of this return code</source>
        <translation>用带此返回码的 ERROR 应答</translation>
    </message>
    <message>
        <source>Before the answer</source>
        <translation>应答之前的延迟</translation>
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
        <source>Ids or names, with commas between them</source>
        <translation>ID 或名称，以逗号分隔</translation>
    </message>
    <message>
        <source>Go on sending it at this period</source>
        <translation>按此周期持续发送</translation>
    </message>
    <message>
        <source>A new subscriber gets the present value; by default as the definition says</source>
        <translation>新订阅者会收到当前值；默认由定义决定</translation>
    </message>
    <message>
        <source>The field&apos;s method id</source>
        <translation>该字段的方法 ID</translation>
    </message>
    <message>
        <source>Accept or refuse subscriptions</source>
        <translation>接受或拒绝订阅</translation>
    </message>
    <message>
        <source>Those that it accepts from now on. At first it accepts all</source>
        <translation>此后接受的事件组。初始时全部接受</translation>
    </message>
    <message>
        <source>Start a client</source>
        <translation>启动客户端</translation>
    </message>
    <message>
        <source>The instance that it looks for</source>
        <translation>它查找的实例</translation>
    </message>
    <message>
        <source>The interface version that it looks for</source>
        <translation>它查找的接口版本</translation>
    </message>
    <message>
        <source>By default UDP; if that is refused, both, and then TCP</source>
        <translation>默认为 UDP；被拒绝则两者都用，再改用 TCP</translation>
    </message>
    <message>
        <source>In its requests</source>
        <translation>其请求中的客户端 ID</translation>
    </message>
    <message>
        <source>Its UDP port; 0 for any</source>
        <translation>它的 UDP 端口；0 表示任意</translation>
    </message>
    <message>
        <source>An address and port to call with no discovery</source>
        <translation>不经服务发现直接调用的地址和端口</translation>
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
        <source>Its id or name; of a field, as in: get fan, set fan</source>
        <translation>它的 ID 或名称；字段写作 get fan、set fan</translation>
    </message>
    <message>
        <source>The return code with which the step passes</source>
        <translation>使该步骤通过的返回码</translation>
    </message>
    <message>
        <source>For the Offer, and again for the answer</source>
        <translation>等待 Offer 的时限，等待应答时重新计时</translation>
    </message>
    <message>
        <source>By default as the definition says</source>
        <translation>默认由定义决定</translation>
    </message>
    <message>
        <source>DDS peers</source>
        <translation>DDS 对端</translation>
    </message>
    <message>
        <source>The topic&apos;s name</source>
        <translation>主题名</translation>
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
        <source>How long others wait for a sign of it</source>
        <translation>其他参与者等待它的最长时间</translation>
    </message>
    <message>
        <source>Its GUID prefix in hex; by default a new one</source>
        <translation>十六进制的 GUID 前缀；默认新生成一个</translation>
    </message>
    <message>
        <source>The multicast group of discovery</source>
        <translation>发现所用的组播组</translation>
    </message>
    <message>
        <source>Hosts to announce itself to by unicast, with commas between them</source>
        <translation>通过单播向其通告的主机，以逗号分隔</translation>
    </message>
    <message>
        <source>Larger samples go in DATA_FRAGs</source>
        <translation>更大的样本用 DATA_FRAG 发送</translation>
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
        <source>By its type, as in {speed: 30} or {speed: {count: 1}}</source>
        <translation>按其类型填写，如 {speed: 30} 或 {speed: {count: 1}}</translation>
    </message>
    <message>
        <source>Or as bytes, from the encapsulation header on</source>
        <translation>或填写字节，从封装头开始</translation>
    </message>
    <message>
        <source>By default that of the latest writer</source>
        <translation>默认为最近一个写者的主题</translation>
    </message>
    <message>
        <source>Go on publishing at this period</source>
        <translation>按此周期持续发布</translation>
    </message>
    <message>
        <source>As in CDR_BE; by default as the writer&apos;s representation</source>
        <translation>如 CDR_BE；默认取决于写者的数据表示</translation>
    </message>
    <message>
        <source>What becomes of its instance</source>
        <translation>其实例的状态</translation>
    </message>
    <message>
        <source>Faults</source>
        <translation>故障注入</translation>
    </message>
    <message>
        <source>Spoil messages</source>
        <translation>破坏报文</translation>
    </message>
    <message>
        <source>A display filter for the messages; by default all</source>
        <translation>选择报文的显示过滤器；默认为全部</translation>
    </message>
    <message>
        <source>So many of them pass first</source>
        <translation>先放行多少条</translation>
    </message>
    <message>
        <source>So many are spoilt</source>
        <translation>破坏多少条</translation>
    </message>
    <message>
        <source>Spoil only one in so many, at random</source>
        <translation>每多少条随机破坏一条</translation>
    </message>
    <message>
        <source>Other values by field name, as in {someip.length: +10}</source>
        <translation>按字段名给出其他值，如 {someip.length: +10}</translation>
    </message>
    <message>
        <source>Do not send them</source>
        <translation>不发送它们</translation>
    </message>
    <message>
        <source>Send them later</source>
        <translation>推迟发送</translation>
    </message>
    <message>
        <source>Send each so many times</source>
        <translation>每条发送多少次</translation>
    </message>
    <message>
        <source>Send each after the next one that matches</source>
        <translation>每条都排在下一条匹配报文之后发送</translation>
    </message>
    <message>
        <source>Received datagrams can only be dropped</source>
        <translation>收到的数据报只能丢弃</translation>
    </message>
    <message>
        <source>Withhold</source>
        <translation>扣留</translation>
    </message>
    <message>
        <source>Of user data, from now on</source>
        <translation>针对此后的用户数据</translation>
    </message>
    <message>
        <source>Fall silent</source>
        <translation>保持沉默</translation>
    </message>
    <message>
        <source>End all faults and silence</source>
        <translation>结束所有故障和沉默</translation>
    </message>
    <message>
        <source>Say goodbye</source>
        <translation>告别</translation>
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
        <source>How long</source>
        <translation>等待多久</translation>
    </message>
    <message>
        <source>Await a peer&apos;s state</source>
        <translation>等待对端进入某状态</translation>
    </message>
    <message>
        <source>A client is offered, subscribed or refused; a server is subscribed or called; a participant has discovered, matched or acknowledged</source>
        <translation>客户端：offered、subscribed 或 refused；服务端：subscribed 或 called；参与者：discovered、matched 或 acknowledged</translation>
    </message>
    <message>
        <source>Of subscriptions, calls, partners or messages</source>
        <translation>订阅、调用、匹配对象或报文的数量</translation>
    </message>
    <message>
        <source>Or the step fails</source>
        <translation>超时则该步骤失败</translation>
    </message>
    <message>
        <source>Expect a message</source>
        <translation>期待报文</translation>
    </message>
    <message>
        <source>A display filter</source>
        <translation>显示过滤器</translation>
    </message>
    <message>
        <source>Of messages</source>
        <translation>报文数量</translation>
    </message>
    <message>
        <source>The step fails if one comes</source>
        <translation>若有报文到来则该步骤失败</translation>
    </message>
    <message>
        <source>Variables to set from its fields, as in {id: someip.sessionid}</source>
        <translation>用其字段设置变量，如 {id: someip.sessionid}</translation>
    </message>
    <message>
        <source>Repeat steps</source>
        <translation>重复步骤</translation>
    </message>
    <message>
        <source>So many steps before this one</source>
        <translation>此步骤之前的多少个步骤</translation>
    </message>
    <message>
        <source>With the one that is over</source>
        <translation>轮数，含已完成的一轮</translation>
    </message>
    <message>
        <source>{} must be above 0{}</source>
        <translation>{} 必须大于 0{}</translation>
    </message>
    <message>
        <source> and at most 24 h</source>
        <translation>，且不超过 24 h</translation>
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
        <source>the file has only {}, too few for a capture</source>
        <translation>文件只有 {}，不足以构成抓包</translation>
    </message>
    <message>
        <source>not a pcap, pcapng or BLF capture: it starts with {} (&quot;{}&quot;)</source>
        <translation>不是 pcap、pcapng 或 BLF 抓包：开头为 {}（“{}”）</translation>
    </message>
    <message>
        <source>the file is damaged at byte {}: {}</source>
        <translation>文件在第 {} 字节处损坏：{}</translation>
    </message>
    <message>
        <source>the file is cut short: the record at byte {} needs {}, and has {}</source>
        <translation>文件被截断：第 {} 字节处的记录需要 {}，实际只有 {}</translation>
    </message>
    <message>
        <source>cannot list the interfaces: {}</source>
        <translation>无法列出接口：{}</translation>
    </message>
    <message>
        <source>cannot be opened: {}</source>
        <translation>无法打开：{}</translation>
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
        <source>cannot make a temporary file in {}: {}</source>
        <translation>无法在 {} 中创建临时文件：{}</translation>
    </message>
    <message>
        <source>cannot write the capture to disk: {}</source>
        <translation>无法将抓包写入磁盘：{}</translation>
    </message>
    <message>
        <source>it is larger than the limit of {} MB</source>
        <translation>它超过了 {} MB 的上限</translation>
    </message>
    <message>
        <source>it cannot be read</source>
        <translation>无法读取</translation>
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
        <source>give one value here</source>
        <translation>此处只能填一个值</translation>
    </message>
    <message>
        <source>there is no RTPS or SOME/IP message to take</source>
        <translation>没有可取用的 RTPS 或 SOME/IP 报文</translation>
    </message>
    <message>
        <source>a scenario holds at most {}; choose fewer with a filter</source>
        <translation>一个场景最多容纳 {}；请用过滤器少选一些</translation>
    </message>
    <message>
        <source>it was cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>give at least one value</source>
        <translation>请至少给出一个值</translation>
    </message>
    <message>
        <source>a fill takes bytes in hex, or the word count</source>
        <translation>填充内容应为十六进制字节，或单词 count</translation>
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
        <source>there are no bytes</source>
        <translation>没有任何字节</translation>
    </message>
    <message>
        <source>give the pieces to send, as in 1,3-last</source>
        <translation>请给出要发送的分段，如 1,3-last</translation>
    </message>
    <message>
        <source>there is no piece {}; they count from 1 to {}</source>
        <translation>没有第 {} 段；分段编号为 1 到 {}</translation>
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
        <source>&quot;{}&quot; is neither a number from 1 nor the word forever</source>
        <translation>“{}”既不是正整数，也不是单词 forever</translation>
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
        <source>the capture does not announce its topic</source>
        <translation>抓包中没有它的主题通告</translation>
    </message>
    <message>
        <source>the capture has no whole announcement of it</source>
        <translation>抓包中没有它的完整通告</translation>
    </message>
    <message>
        <source>the capture has no whole request to it</source>
        <translation>抓包中没有发给它的完整请求</translation>
    </message>
    <message>
        <source>&quot;{}&quot; is no size or time, as in 500MB or 10min</source>
        <translation>“{}”不是大小或时间，如 500MB 或 10min</translation>
    </message>
    <message>
        <source>{} is the capture itself</source>
        <translation>{} 就是抓包文件本身</translation>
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
        <source>there is no route to {}{}</source>
        <translation>没有到 {} 的路由{}</translation>
    </message>
    <message>
        <source>{} has no IPv4 address, which a peer needs</source>
        <translation>{} 没有 IPv4 地址，而对端需要一个</translation>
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
        <source>{} refused the connection: nothing listens there, or the host is not reached</source>
        <translation>{} 拒绝连接：该端口无人监听，或主机不可达</translation>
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
        <source>this step goes through a simulated peer already</source>
        <translation>此步骤已经通过模拟对端发送</translation>
    </message>
    <message>
        <source>only members of the group {0} may capture and send raw frames. Join it, and log in again:
sudo usermod -aG {0} $USER</source>
        <translation>只有 {0} 组的成员才能抓包和发送原始帧。请加入该组并重新登录：
sudo usermod -aG {0} $USER</translation>
    </message>
    <message>
        <source> to </source>
        <translation>，发往 </translation>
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
</context>
</TS>
