<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>QObject</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>计数</translation>
    </message>
    <message>
        <source>Step through a list</source>
        <translation>依次取列表中的值</translation>
    </message>
    <message>
        <source>Random</source>
        <translation>随机</translation>
    </message>
    <message>
        <source>Time of sending</source>
        <translation>发送时间</translation>
    </message>
    <message>
        <source>Variable</source>
        <translation>变量</translation>
    </message>
    <message>
        <source>&amp;How</source>
        <translation>方式(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Start at</source>
        <translation>起始值(&amp;S)</translation>
    </message>
    <message>
        <source>Ste&amp;p</source>
        <translation>步长(&amp;P)</translation>
    </message>
    <message>
        <source>S&amp;eed</source>
        <translation>种子(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Lowest</source>
        <translation>最小值(&amp;L)</translation>
    </message>
    <message>
        <source>the field&apos;s lowest</source>
        <translation>该字段的最小值</translation>
    </message>
    <message>
        <source>H&amp;ighest</source>
        <translation>最大值(&amp;I)</translation>
    </message>
    <message>
        <source>the field&apos;s highest</source>
        <translation>该字段的最大值</translation>
    </message>
    <message>
        <source>&amp;Offset</source>
        <translation>偏移(&amp;O)</translation>
    </message>
    <message>
        <source>One value a line</source>
        <translation>每行一个值</translation>
    </message>
    <message>
        <source>&amp;Values</source>
        <translation>取值(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Name</source>
        <translation>名称(&amp;N)</translation>
    </message>
    <message>
        <source>Vary %1</source>
        <translation>变化 %1</translation>
    </message>
    <message>
        <source>The value changes each time the message is sent. Each run starts again with the first value.</source>
        <translation>该值随每次发送而变化，每次运行时重新开始。</translation>
    </message>
    <message>
        <source>Hex</source>
        <translation>十六进制</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>A file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>A fill pattern</source>
        <translation>填充模式</translation>
    </message>
    <message>
        <source>&amp;From</source>
        <translation>来源(&amp;F)</translation>
    </message>
    <message>
        <source>Sent as UTF-8, with no terminator</source>
        <translation>以 UTF-8 发送，不带结束符</translation>
    </message>
    <message>
        <source>&amp;Path</source>
        <translation>路径(&amp;P)</translation>
    </message>
    <message>
        <source>Its bytes are copied into the scenario</source>
        <translation>其字节会复制到场景中</translation>
    </message>
    <message>
        <source>Pa&amp;ttern</source>
        <translation>模式(&amp;T)</translation>
    </message>
    <message>
        <source>Bytes in hex, or the word count for 00 01 02 …</source>
        <translation>十六进制字节，或用 count 表示 00 01 02 …</translation>
    </message>
    <message>
        <source>&amp;Size</source>
        <translation>大小(&amp;S)</translation>
    </message>
    <message>
        <source>Paste Hex</source>
        <translation>粘贴十六进制</translation>
    </message>
    <message>
        <source>Plain hex, a C array, Python bytes, or a dump from Wireshark or xxd</source>
        <translation>纯十六进制、C 数组、Python 字节串，或 Wireshark、xxd 的转储</translation>
    </message>
    <message>
        <source>What it looks like</source>
        <translation>自动识别</translation>
    </message>
    <message>
        <source>Plain bytes</source>
        <translation>普通字节</translation>
    </message>
    <message>
        <source>&amp;Read as</source>
        <translation>解析为(&amp;R)</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>回放</translation>
    </message>
    <message>
        <source>Rewrite Addresses</source>
        <translation>改写地址</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>Becomes</source>
        <translation>改为</translation>
    </message>
    <message>
        <source>Also in &amp;locators and SD endpoint options</source>
        <translation>同时改写定位器和 SD 端点选项(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Speed</source>
        <translation>速度(&amp;S)</translation>
    </message>
    <message>
        <source>%1. Nothing is sent until you press Send All.</source>
        <translation>%1。按下“全部发送”之前不会发送任何内容。</translation>
    </message>
    <message>
        <source>&amp;Keep All</source>
        <translation>全部保留(&amp;K)</translation>
    </message>
    <message>
        <source>Note and Variables</source>
        <translation>备注和变量</translation>
    </message>
    <message>
        <source>What this scenario shows, for the person who receives it</source>
        <translation>向收到此场景的人说明它演示了什么</translation>
    </message>
    <message>
        <source>&amp;Note</source>
        <translation>备注(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Variables</source>
        <translation>变量(&amp;V)</translation>
    </message>
    <message>
        <source>To use a variable in an address, write ${ecu}. To use it in a field, choose Vary. On the command line, --set changes its value.</source>
        <translation>地址用 ${ecu} 引用变量，字段通过“变化”引用。命令行用 --set 修改变量。</translation>
    </message>
    <message>
        <source>How many times to send %1, or the word forever</source>
        <translation>%1的发送次数，或 forever</translation>
    </message>
    <message>
        <source>times, every</source>
        <translation>次，间隔</translation>
    </message>
    <message>
        <source>Period of %1, as in 100ms</source>
        <translation>%1的周期，如 100ms</translation>
    </message>
    <message>
        <source>Bytes in each of the %1</source>
        <translation>每个 %1 的字节数</translation>
    </message>
    <message>
        <source>whole</source>
        <translation>不拆分</translation>
    </message>
    <message>
        <source>bytes, send</source>
        <translation>字节，发送</translation>
    </message>
    <message>
        <source>The %1 to send, as in 1,3,3,2,5-last</source>
        <translation>要发送的 %1，如 1,3,3,2,5-last</translation>
    </message>
    <message>
        <source>all pieces</source>
        <translation>所有分段</translation>
    </message>
    <message>
        <source>with gaps of</source>
        <translation>间隔</translation>
    </message>
    <message>
        <source>Pause between the %1</source>
        <translation>%1 之间的间隔</translation>
    </message>
    <message>
        <source>Change the Step</source>
        <translation>修改步骤</translation>
    </message>
    <message>
        <source>After</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Pause after the previous step, as in 100ms</source>
        <translation>距上一步骤的间隔，如 100ms</translation>
    </message>
    <message>
        <source>send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>the message</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Change the Timing</source>
        <translation>修改时序</translation>
    </message>
    <message>
        <source>Split into</source>
        <translation>拆分为</translation>
    </message>
    <message>
        <source>TP segments or DATA_FRAGs</source>
        <translation>TP 分段或 DATA_FRAG</translation>
    </message>
    <message>
        <source>Change the Split</source>
        <translation>修改拆分</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Note on the step</source>
        <translation>步骤的备注</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>the whole list</source>
        <translation>整个列表</translation>
    </message>
    <message>
        <source>speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>Speed factor: 2 makes every pause half as long</source>
        <translation>速度倍数，所有间隔都除以它</translation>
    </message>
    <message>
        <source>Change the Speed</source>
        <translation>修改速度</translation>
    </message>
    <message>
        <source>Describe the Payload</source>
        <translation>描述载荷</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>描述</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>One argument a line, as in  speed: float32,  name: string,  samples: {array: uint16}  or  position: {struct: {x: sint32, y: sint32}}. The manual&apos;s Definitions page has all keys.</source>
        <translation>每行一个参数，如  speed: float32、name: string、samples: {array: uint16}  或  position: {struct: {x: sint32, y: sint32}}。手册的 Definitions 页列出了所有键。</translation>
    </message>
    <message>
        <source>Save the Definition</source>
        <translation>保存定义</translation>
    </message>
    <message>
        <source>Definitions (*.yaml *.yml)</source>
        <translation>定义 (*.yaml *.yml)</translation>
    </message>
    <message>
        <source>Reprowire Manual</source>
        <translation>Reprowire 手册</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Find on this page</source>
        <translation>在本页查找</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>命名</translation>
    </message>
    <message>
        <source>&amp;Name for %1:</source>
        <translation>%1 的名称(&amp;N)：</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>An address or a SOME/IP service id, and its name, on each line:</source>
        <translation>每行一个地址或 SOME/IP 服务 ID 及其名称：</translation>
    </message>
    <message>
        <source>Thresholds</source>
        <translation>阈值</translation>
    </message>
    <message>
        <source>&amp;Appearance</source>
        <translation>外观(&amp;A)</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>%1 shown</source>
        <translation>显示 %1</translation>
    </message>
    <message>
        <source>Save?</source>
        <translation>是否保存？</translation>
    </message>
    <message>
        <source>&amp;Type:</source>
        <translation>类型(&amp;T)：</translation>
    </message>
    <message>
        <source>A setting was not saved: %1.</source>
        <translation>某项设置未能保存：%1。</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Text (*.txt)</source>
        <translation>文本 (*.txt)</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Discover cannot start: %1.</source>
        <translation>主动发现无法开始：%1。</translation>
    </message>
    <message>
        <source>Warning: %1.</source>
        <translation>警告：%1。</translation>
    </message>
    <message>
        <source>Discover</source>
        <translation>主动发现</translation>
    </message>
    <message>
        <source>0. Also a list, or: none</source>
        <translation>0。也可以是列表，或：none</translation>
    </message>
    <message>
        <source>Those in the capture. Also a list, or: none</source>
        <translation>抓包中的域。也可以是列表，或：none</translation>
    </message>
    <message>
        <source>None, or as in: address=192.0.2.50/24 vlan=7</source>
        <translation>留空，或如：address=192.0.2.50/24 vlan=7</translation>
    </message>
    <message>
        <source>The settings are address, mac, vlan, priority, gateway, group, discover and sd.</source>
        <translation>可用的设置有 address、mac、vlan、priority、gateway、group、discover 和 sd。</translation>
    </message>
    <message>
        <source>What will be sent</source>
        <translation>将要发送的内容</translation>
    </message>
    <message>
        <source>&amp;Interface</source>
        <translation>接口(&amp;I)</translation>
    </message>
    <message>
        <source>DDS d&amp;omains</source>
        <translation>DDS 域(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Peer settings</source>
        <translation>对端设置(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Wait for</source>
        <translation>等待(&amp;W)</translation>
    </message>
    <message>
        <source>Nothing is sent until you press Discover.</source>
        <translation>按下“主动发现”之前不会发送任何内容。</translation>
    </message>
    <message>
        <source>&amp;Discover</source>
        <translation>主动发现(&amp;D)</translation>
    </message>
    <message>
        <source>Stand In</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>lo, to try it on this machine</source>
        <translation>lo，在本机上试用</translation>
    </message>
    <message>
        <source>Nothing is sent until you press Run.</source>
        <translation>按下“运行”之前不会发送任何内容。</translation>
    </message>
    <message>
        <source>Each peer gets a loopback address, and nothing leaves this machine.</source>
        <translation>每个对端获得一个回环地址，不会有报文离开本机。</translation>
    </message>
    <message>
        <source>The capture has only loopback addresses, so the peers use the interface&apos;s address.</source>
        <translation>抓包中只有回环地址，因此对端使用接口的地址。</translation>
    </message>
    <message>
        <source>The peers become:</source>
        <translation>对端将成为：</translation>
    </message>
    <message>
        <source>Disconnect the real device first. The run warns if its address is still in use.</source>
        <translation>请先断开真实设备。如果它的地址仍在使用，运行时会发出警告。</translation>
    </message>
    <message>
        <source>Shrinking…</source>
        <translation>正在精简…</translation>
    </message>
    <message>
        <source>Stop and Keep the Best</source>
        <translation>停止并保留最佳结果</translation>
    </message>
    <message>
        <source>Shrink</source>
        <translation>精简</translation>
    </message>
    <message>
        <source>Try %L1, with %2 left: %3</source>
        <translation>第 %L1 次尝试，剩余 %2：%3</translation>
    </message>
    <message>
        <source>This runs smaller and smaller scenarios, for as long as they fail at the same check. If the device stays broken after the failure, it needs a reset before each try.</source>
        <translation>只要仍在同一检查处失败，就不断运行更小的场景。如果设备在失败后无法自行恢复，则每次尝试前都需要复位。</translation>
    </message>
    <message>
        <source>A flaky device gets this many tries to fail with each scenario.</source>
        <translation>对于不稳定的设备，每个场景最多尝试这么多次，看它是否失败。</translation>
    </message>
    <message>
        <source>Reset &amp;command</source>
        <translation>复位命令(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Wait before each try</source>
        <translation>每次尝试前等待(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Tries for each scenario</source>
        <translation>每个场景的尝试次数(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Shrink</source>
        <translation>精简(&amp;S)</translation>
    </message>
    <message>
        <source>Test with the Suite %1</source>
        <translation>使用测试套件 %1 进行测试</translation>
    </message>
    <message>
        <source>The tests send malformed packets through %1 to %2. Service discovery also reaches the other hosts there. A device may hang, and it carries out what is sent to it many times.</source>
        <translation>这些测试会通过 %1 向%2 发送格式错误的数据包。服务发现消息也会到达该网络中的其他主机。设备可能会挂起，并且会多次执行发给它的调用。</translation>
    </message>
    <message>
        <source>Unknown. The tests that need it are skipped</source>
        <translation>未知。需要此项的测试将被跳过</translation>
    </message>
    <message>
        <source>The interface&apos;s, or one such as 192.0.2.50/24</source>
        <translation>接口自身的地址，或 192.0.2.50/24 这样的地址</translation>
    </message>
    <message>
        <source>These are Reprowire&apos;s own tests of the public specifications, not a certification.</source>
        <translation>这些是 Reprowire 依据公开规范自行编写的测试，不构成认证。</translation>
    </message>
    <message>
        <source>&amp;Run the Tests</source>
        <translation>运行测试(&amp;R)</translation>
    </message>
    <message>
        <source>Save Anonymized</source>
        <translation>匿名化保存</translation>
    </message>
    <message>
        <source>Addresses, GUIDs and names get pseudonyms. Payloads are blanked, and frames of unknown protocols are left out. Times, sizes, ports and SOME/IP ids stay.</source>
        <translation>地址、GUID 和名称会被替换为假名。载荷会被清空，未知协议的帧会被略去。时间、大小、端口和 SOME/IP ID 保持不变。</translation>
    </message>
    <message>
        <source>Only the &amp;shown messages, with their discovery and evidence</source>
        <translation>仅显示的报文及其发现数据和证据(&amp;S)</translation>
    </message>
    <message>
        <source>Keep the &amp;names of topics, types, partitions and nodes</source>
        <translation>保留主题、类型、分区和节点的名称(&amp;N)</translation>
    </message>
    <message>
        <source>Keep the &amp;payloads</source>
        <translation>保留载荷(&amp;P)</translation>
    </message>
    <message>
        <source>Keep the frames of &amp;unknown protocols</source>
        <translation>保留未知协议的帧(&amp;U)</translation>
    </message>
    <message>
        <source>A kept payload is not changed, so it may still hold names and addresses.</source>
        <translation>保留的载荷不会被修改，因此其中可能仍有名称和地址。</translation>
    </message>
</context>
<context>
    <name>RequirementsEditor</name>
    <message>
        <source>New Requirements</source>
        <translation>新建需求</translation>
    </message>
    <message>
        <source>Text of the requirements</source>
        <translation>需求文本</translation>
    </message>
    <message>
        <source>Your changes are not saved yet.</source>
        <translation>您的修改尚未保存。</translation>
    </message>
    <message>
        <source>Save the Requirements</source>
        <translation>保存需求</translation>
    </message>
    <message>
        <source>Requirements (*.yaml)</source>
        <translation>需求 (*.yaml)</translation>
    </message>
</context>
<context>
    <name>TimelinePanel</name>
    <message>
        <source>The timeline cannot be drawn: %1.</source>
        <translation>无法绘制时间线：%1。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ActionForm</name>
    <message>
        <source>Settings of the step</source>
        <translation>步骤的设置</translation>
    </message>
    <message>
        <source>needed</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>修改 %1</translation>
    </message>
    <message>
        <source>%1 is unchanged: %2.</source>
        <translation>%1 未改变：%2。</translation>
    </message>
    <message>
        <source>%1
In a scenario file: %2</source>
        <translation>%1
在场景文件中：%2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Application</name>
    <message>
        <source>The last action has failed: %1. Save your work.</source>
        <translation>上一个操作失败：%1。请保存你的工作。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Banner</name>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::BoundLine</name>
    <message>
        <source>%1 is unchanged: %2.</source>
        <translation>%1 未改变：%2。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::BridgePanel</name>
    <message>
        <source>Add a Fault…</source>
        <translation>添加故障…</translation>
    </message>
    <message>
        <source>Cut the Link…</source>
        <translation>切断链路…</translation>
    </message>
    <message>
        <source>Save as Scenario…</source>
        <translation>另存为场景…</translation>
    </message>
    <message>
        <source>Saves the bridge with the faults that are switched on.</source>
        <translation>保存网桥以及已开启的故障。</translation>
    </message>
    <message>
        <source>Faults of the bridge</source>
        <translation>网桥的故障</translation>
    </message>
    <message>
        <source>Fault</source>
        <translation>故障</translation>
    </message>
    <message>
        <source>Fired</source>
        <translation>触发次数</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>Remark</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>%1 → %2: %3    %2 → %1: %4    Lost by the bridge: %5</source>
        <translation>%1 → %2：%3    %2 → %1：%4    网桥丢失：%5</translation>
    </message>
    <message>
        <source>All frames</source>
        <translation>所有帧</translation>
    </message>
    <message>
        <source>Ended</source>
        <translation>已结束</translation>
    </message>
    <message>
        <source>Save the Faults as a Scenario</source>
        <translation>将故障保存为场景</translation>
    </message>
    <message>
        <source>Scenario (*.yaml)</source>
        <translation>场景 (*.yaml)</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::BytesPanel</name>
    <message>
        <source>Copy the Field as Hex</source>
        <translation>将字段复制为十六进制</translation>
    </message>
    <message>
        <source>Copy All as Hex</source>
        <translation>全部复制为十六进制</translation>
    </message>
    <message>
        <source>Copy All as a Hex Dump</source>
        <translation>全部复制为十六进制转储</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::CaptureBar</name>
    <message>
        <source>Capture</source>
        <translation>抓包</translation>
    </message>
    <message>
        <source>Interface</source>
        <translation>接口</translation>
    </message>
    <message>
        <source>The interface to capture on</source>
        <translation>要抓包的接口</translation>
    </message>
    <message>
        <source>Capture filter</source>
        <translation>抓包过滤器</translation>
    </message>
    <message>
        <source>Capture filter (BPF)</source>
        <translation>抓包过滤器（BPF）</translation>
    </message>
    <message>
        <source>Only frames that pass are captured. It takes tcpdump&apos;s syntax, such as: udp and host 192.0.2.1</source>
        <translation>只抓取通过过滤的帧。使用 tcpdump 语法，如：udp and host 192.0.2.1</translation>
    </message>
    <message>
        <source>&amp;Options…</source>
        <translation>选项(&amp;O)…</translation>
    </message>
    <message>
        <source>Capture Options</source>
        <translation>抓包选项</translation>
    </message>
    <message>
        <source>everything</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>&amp;Interfaces</source>
        <translation>接口(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Keep the last</source>
        <translation>仅保留最近(&amp;K)</translation>
    </message>
    <message>
        <source>A size or a time, as in 500MB or 10min. Older frames are deleted. Discovery frames are kept, so that topics and services keep their names.</source>
        <translation>大小或时间，如 500MB 或 10min。更早的帧会被丢弃，但为其余帧提供名称的发现报文会保留。</translation>
    </message>
    <message>
        <source>&amp;Stop</source>
        <translation>停止(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Start</source>
        <translation>开始(&amp;S)</translation>
    </message>
    <message>
        <source>Stop capturing or reading (Ctrl+E)</source>
        <translation>停止抓包或读取（Ctrl+E）</translation>
    </message>
    <message>
        <source>Start capturing (Ctrl+E)</source>
        <translation>开始抓包（Ctrl+E）</translation>
    </message>
    <message>
        <source>never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>&amp;Stop after</source>
        <translation>自动停止(&amp;S)</translation>
    </message>
    <message>
        <source>A number of frames, or a time such as 30s.</source>
        <translation>帧数，或时长，如 30s。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::CaptureView</name>
    <message>
        <source>Nothing was exported. %1</source>
        <translation>未导出任何内容。%1</translation>
    </message>
    <message>
        <source>Nothing was exported: the capture has not been read to its end yet.</source>
        <translation>未导出任何内容：抓包尚未读完。</translation>
    </message>
    <message>
        <source>Reading… %1%</source>
        <translation>正在读取… %1%</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ChartView</name>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::CompareActions</name>
    <message>
        <source>&amp;Compare Two Runs…</source>
        <translation>比较两次运行(&amp;C)…</translation>
    </message>
    <message>
        <source>Trace Between Capture &amp;Points…</source>
        <translation>在抓包点之间追踪(&amp;P)…</translation>
    </message>
    <message>
        <source>Compare Me&amp;ssages</source>
        <translation>比较报文(&amp;S)</translation>
    </message>
    <message>
        <source>Only files can be compared. Save this capture, and open the file.</source>
        <translation>只能比较文件。请保存此抓包，然后打开该文件。</translation>
    </message>
    <message>
        <source>Compare with This Earlier Run</source>
        <translation>与较早的运行比较</translation>
    </message>
    <message>
        <source>The Earlier Run</source>
        <translation>较早的运行</translation>
    </message>
    <message>
        <source>The Later Run</source>
        <translation>较晚的运行</translation>
    </message>
    <message>
        <source>The Captures of All Points</source>
        <translation>所有抓包点的抓包</translation>
    </message>
    <message>
        <source>The Captures of the Other Points</source>
        <translation>其他抓包点的抓包</translation>
    </message>
    <message>
        <source>These files are several runs of one system.</source>
        <translation>这些文件是同一系统的多次运行。</translation>
    </message>
    <message>
        <source>There is no trace, because no traffic passes two of the capture points.</source>
        <translation>无法追踪，因为没有流量经过其中两个抓包点。</translation>
    </message>
    <message>
        <source>The same traffic was captured at several points. %1</source>
        <translation>同一流量在多个点被抓取。%1</translation>
    </message>
    <message>
        <source>Step %1</source>
        <translation>步骤 %1</translation>
    </message>
    <message>
        <source>Select one or two messages, or a draft, to compare.</source>
        <translation>请选择一条或两条报文，或一个草稿来比较。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ComparisonWindow</name>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Compare Two Runs</source>
        <translation>比较两次运行</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Swap the Sides</source>
        <translation>交换两侧</translation>
    </message>
    <message>
        <source>Compare Messages</source>
        <translation>比较报文</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Nothing was compared.</source>
        <translation>未比较任何内容。</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>Select a message on each side.</source>
        <translation>请在两侧各选择一条报文。</translation>
    </message>
    <message>
        <source>Nothing was exported: the comparison has not finished.</source>
        <translation>未导出任何内容：比较尚未完成。</translation>
    </message>
    <message>
        <source>Export the Changes</source>
        <translation>导出变化</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ComposePage</name>
    <message>
        <source>What a receiver would find wrong</source>
        <translation>接收方会发现的问题</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Send the current step</source>
        <translation>发送当前步骤</translation>
    </message>
    <message>
        <source>Send All</source>
        <translation>全部发送</translation>
    </message>
    <message>
        <source>Run every step</source>
        <translation>执行所有步骤</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stop sending</source>
        <translation>停止发送</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>The peers run on %1</source>
        <translation>对端运行于 %1</translation>
    </message>
    <message>
        <source>The message cannot be sent: %1.</source>
        <translation>无法发送：%1。</translation>
    </message>
    <message>
        <source>A valid message of %1.</source>
        <translation>有效报文，%1。</translation>
    </message>
    <message>
        <source>The message is split into %1.</source>
        <translation>将拆分为 %1。</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>● Step %L1</source>
        <translation>● 步骤 %L1</translation>
    </message>
    <message>
        <source>● Sending</source>
        <translation>● 正在发送</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Shrink…</source>
        <translation>精简…</translation>
    </message>
    <message>
        <source>Find the smallest scenario that fails at the same check</source>
        <translation>查找在同一检查处失败的最小场景</translation>
    </message>
    <message>
        <source>Run All Tests</source>
        <translation>运行全部测试</translation>
    </message>
    <message>
        <source>● Test %L1 of %L2</source>
        <translation>● 测试 %L1 / %L2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Composition</name>
    <message>
        <source>A scenario holds at most %L1 steps.</source>
        <translation>一个场景最多容纳 %L1 个步骤。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DecodeAsDialog</name>
    <message>
        <source>Decode As</source>
        <translation>解码为</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输协议</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Decode as</source>
        <translation>解码为</translation>
    </message>
    <message>
        <source>Both protocols are recognized on any port. A rule overrides that for traffic from or to one port.</source>
        <translation>两种协议在任何端口上都能识别。规则可为某个端口收发的流量指定协议。</translation>
    </message>
    <message>
        <source>&amp;Add</source>
        <translation>添加(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>Neither</source>
        <translation>都不是</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DefinitionActions</name>
    <message>
        <source>Definitions</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>Describe the &amp;Payload…</source>
        <translation>描述载荷(&amp;P)…</translation>
    </message>
    <message>
        <source>Loading definitions… %1%</source>
        <translation>正在加载定义… %1%</translation>
    </message>
    <message>
        <source>Workspaces (*.workspace);;All files (*)</source>
        <translation>工作区 (*.workspace);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Add De&amp;finitions…</source>
        <translation>添加定义(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;Workspace…</source>
        <translation>打开工作区(&amp;W)…</translation>
    </message>
    <message>
        <source>Open a Workspace</source>
        <translation>打开工作区</translation>
    </message>
    <message>
        <source>Save Wor&amp;kspace…</source>
        <translation>保存工作区(&amp;K)…</translation>
    </message>
    <message>
        <source>Save the Workspace</source>
        <translation>保存工作区</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Definitions: %1 and %2, %3 skipped</source>
        <translation>定义：%1和 %2，跳过 %3 项</translation>
    </message>
    <message>
        <source>Select a whole SOME/IP message to describe.</source>
        <translation>请选择一条完整的 SOME/IP 报文来描述。</translation>
    </message>
    <message>
        <source>Add a Fol&amp;der of Definitions…</source>
        <translation>添加定义文件夹(&amp;D)…</translation>
    </message>
    <message>
        <source>Each capture is now checked against %1</source>
        <translation>现在每个抓包都将按 %1 检查</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DefinitionsPanel</name>
    <message>
        <source>Drop IDL, ROS 2, ARXML, FIBEX, Franca or vsomeip files, or their folder, on the window to read payloads as values.</source>
        <translation>将 IDL、ROS 2、ARXML、FIBEX、Franca 或 vsomeip 文件或其文件夹拖到窗口上，即可把载荷解析为数值。</translation>
    </message>
    <message>
        <source>Compose a Notification</source>
        <translation>构造通知</translation>
    </message>
    <message>
        <source>Compose a Response</source>
        <translation>构造响应</translation>
    </message>
    <message>
        <source>Compose an Error</source>
        <translation>构造错误</translation>
    </message>
    <message>
        <source>Compose a Request</source>
        <translation>构造请求</translation>
    </message>
    <message>
        <source>Definitions</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>Definition</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>Where</source>
        <translation>位置</translation>
    </message>
    <message>
        <source>Add Files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>Add a Folder…</source>
        <translation>添加文件夹…</translation>
    </message>
    <message>
        <source>Add a Folder</source>
        <translation>添加文件夹</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Compare…</source>
        <translation>比较…</translation>
    </message>
    <message>
        <source>The Older Definitions</source>
        <translation>较旧的定义</translation>
    </message>
    <message>
        <source>Compare with older files, and list the changes that need a new interface version</source>
        <translation>指出相对旧文件的哪些改动需要新的接口版本</translation>
    </message>
    <message>
        <source>Stop Loading</source>
        <translation>停止加载</translation>
    </message>
    <message>
        <source>Add Definitions</source>
        <translation>添加定义</translation>
    </message>
    <message>
        <source>Definitions (*.idl *.msg *.srv *.action *.arxml *.xml *.fidl *.fdepl *.json *.yaml *.yml);;All files (*)</source>
        <translation>定义 (*.idl *.msg *.srv *.action *.arxml *.xml *.fidl *.fdepl *.json *.yaml *.yml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Comparing…</source>
        <translation>正在比较…</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>DDS types from the capture (%1)</source>
        <translation>来自抓包的 DDS 类型（%1）</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>已添加</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>Conflicts</source>
        <translation>冲突</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>提示</translation>
    </message>
    <message>
        <source>Services</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Types</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Files read</source>
        <translation>已读取的文件</translation>
    </message>
    <message>
        <source>Compose a Sample</source>
        <translation>构造样本</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DeliveriesPanel</name>
    <message>
        <source>Deliveries</source>
        <translation>交付</translation>
    </message>
    <message>
        <source>Steps of the delivery</source>
        <translation>交付的步骤</translation>
    </message>
    <message>
        <source>Nobody in the capture wants this: it has no reader, subscriber, call or Find.</source>
        <translation>抓包中没有谁需要它：它没有读者、订阅者、调用或 Find。</translation>
    </message>
    <message>
        <source>The first %L1 are listed. Select a topic or a service to see others.</source>
        <translation>只列出了前 %L1 项。选择一个主题或服务可查看其他项。</translation>
    </message>
    <message>
        <source>The list may be incomplete, because the capture has too many deliveries.</source>
        <translation>该列表可能不完整，因为抓包中的交付过多。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DetailsView</name>
    <message>
        <source>Select a message to see its fields.</source>
        <translation>选择一条报文以查看其字段。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Apply as Filter</source>
        <translation>用作过滤器</translation>
    </message>
    <message>
        <source>Apply as Filter, Negated</source>
        <translation>取反后用作过滤器</translation>
    </message>
    <message>
        <source>Add to the Filter with And</source>
        <translation>以“与”加入过滤器</translation>
    </message>
    <message>
        <source>Add to the Filter with And Not</source>
        <translation>以“与非”加入过滤器</translation>
    </message>
    <message>
        <source>Add to the Filter with Or</source>
        <translation>以“或”加入过滤器</translation>
    </message>
    <message>
        <source>Add as Column</source>
        <translation>添加为列</translation>
    </message>
    <message>
        <source>Plot over Time</source>
        <translation>绘制时间曲线</translation>
    </message>
    <message>
        <source>Copy Value</source>
        <translation>复制值</translation>
    </message>
    <message>
        <source>Copy Field Name</source>
        <translation>复制字段名</translation>
    </message>
    <message>
        <source>Copy Bytes as Hex</source>
        <translation>将字节复制为十六进制</translation>
    </message>
    <message>
        <source>Expand All</source>
        <translation>全部展开</translation>
    </message>
    <message>
        <source>Collapse All</source>
        <translation>全部折叠</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DiscoverAction</name>
    <message>
        <source>&amp;Discover…</source>
        <translation>主动发现(&amp;D)…</translation>
    </message>
    <message>
        <source>Ask the network which topics and services it has (F6)</source>
        <translation>询问网络中有哪些主题和服务 (F6)</translation>
    </message>
    <message>
        <source>Waiting for answers…</source>
        <translation>正在等待应答…</translation>
    </message>
    <message>
        <source>Discover cannot start: %1.</source>
        <translation>主动发现无法开始：%1。</translation>
    </message>
    <message>
        <source>Discover on %1</source>
        <translation>在 %1 上主动发现</translation>
    </message>
    <message>
        <source>The answers will be added when the capture has been read to its end.</source>
        <translation>抓包读完后将加入这些应答。</translation>
    </message>
    <message>
        <source>The answers to Discover cannot be added to the capture: %1.</source>
        <translation>无法把主动发现的应答加入抓包：%1。</translation>
    </message>
    <message>
        <source>Reading the capture…</source>
        <translation>正在读取抓包…</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Document</name>
    <message>
        <source>Standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>The analysis is incomplete: %1.</source>
        <translation>分析不完整：%1。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::DraftModel</name>
    <message>
        <source>laid out as %1</source>
        <translation>按 %1 布局</translation>
    </message>
    <message>
        <source>inside</source>
        <translation>内含固定值</translation>
    </message>
    <message>
        <source>pinned</source>
        <translation>已固定</translation>
    </message>
    <message>
        <source>computed</source>
        <translation>自动计算</translation>
    </message>
    <message>
        <source>A field inside this one is pinned.</source>
        <translation>其中有字段被固定。</translation>
    </message>
    <message>
        <source>Click to reset.</source>
        <translation>单击以重置。</translation>
    </message>
    <message>
        <source>This value is computed from the message. Click to pin it, or type any value, even a wrong one.</source>
        <translation>它随所描述的内容变化。单击可固定，也可输入任意值，对错均可。</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ExportActions</name>
    <message>
        <source>Export the &amp;Report…</source>
        <translation>导出报告(&amp;R)…</translation>
    </message>
    <message>
        <source>Export the Report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Text (*.txt)</source>
        <translation>文本 (*.txt)</translation>
    </message>
    <message>
        <source>JSON (*.json)</source>
        <translation>JSON (*.json)</translation>
    </message>
    <message>
        <source>Export the &amp;Values…</source>
        <translation>导出数值(&amp;V)…</translation>
    </message>
    <message>
        <source>Export the Values</source>
        <translation>导出数值</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>JSON lines (*.json)</source>
        <translation>JSON Lines (*.json)</translation>
    </message>
    <message>
        <source>Export the DDS Types as &amp;IDL…</source>
        <translation>将 DDS 类型导出为 IDL(&amp;I)…</translation>
    </message>
    <message>
        <source>Export the &amp;Timeline…</source>
        <translation>导出时间线(&amp;T)…</translation>
    </message>
    <message>
        <source>Export the Timeline</source>
        <translation>导出时间线</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 图形 (*.svg)</translation>
    </message>
    <message>
        <source>Nothing was exported: the capture has not been read to its end yet.</source>
        <translation>未导出：抓包尚未读取完毕。</translation>
    </message>
    <message>
        <source>Nothing was exported: a picture holds at most %1 lanes. Select a part of the system, or export CSV.</source>
        <translation>未导出：图片最多容纳 %1 条泳道。请选择系统的一部分，或导出 CSV。</translation>
    </message>
    <message>
        <source>Nothing was exported: the table has not reached its end yet.</source>
        <translation>未导出：表格尚未加载完毕。</translation>
    </message>
    <message>
        <source>Export the DDS Types</source>
        <translation>导出 DDS 类型</translation>
    </message>
    <message>
        <source>IDL (*.idl)</source>
        <translation>IDL (*.idl)</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Exported %1</source>
        <translation>已导出 %1</translation>
    </message>
    <message>
        <source>Export the Shown &amp;Messages…</source>
        <translation>导出显示的消息(&amp;M)…</translation>
    </message>
    <message>
        <source>Export the Messages</source>
        <translation>导出消息</translation>
    </message>
    <message>
        <source>Nothing was exported. %1</source>
        <translation>未导出任何内容。%1</translation>
    </message>
    <message>
        <source>Save Anon&amp;ymized…</source>
        <translation>匿名化保存(&amp;Y)…</translation>
    </message>
    <message>
        <source>Export the Samples as MCA&amp;P…</source>
        <translation>将样本导出为 MCAP(&amp;P)…</translation>
    </message>
    <message>
        <source>Export the Samples</source>
        <translation>导出样本</translation>
    </message>
    <message>
        <source>MCAP (*.mcap)</source>
        <translation>MCAP (*.mcap)</translation>
    </message>
    <message>
        <source>Save Anonymized</source>
        <translation>匿名化保存</translation>
    </message>
    <message>
        <source>pcapng (*.pcapng)</source>
        <translation>pcapng (*.pcapng)</translation>
    </message>
    <message>
        <source>Nothing was saved: the table shows no message.</source>
        <translation>未保存任何内容：表中没有显示任何报文。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FaultActions</name>
    <message>
        <source>Change This Field from Now On…</source>
        <translation>从现在起修改此字段…</translation>
    </message>
    <message>
        <source>Drop from Now On…</source>
        <translation>从现在起丢弃…</translation>
    </message>
    <message>
        <source>Delay from Now On…</source>
        <translation>从现在起延迟…</translation>
    </message>
    <message>
        <source>Change from Now On…</source>
        <translation>从现在起修改…</translation>
    </message>
    <message>
        <source>Select a message or a stream that has passed the bridge.</source>
        <translation>请选择一条经过网桥的报文或数据流。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FaultDialog</name>
    <message>
        <source>Add a Fault</source>
        <translation>添加故障</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>All frames</source>
        <translation>所有帧</translation>
    </message>
    <message>
        <source>Effect</source>
        <translation>效果</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Delay</source>
        <translation>延迟</translation>
    </message>
    <message>
        <source>Change a field</source>
        <translation>修改字段</translation>
    </message>
    <message>
        <source>Send twice</source>
        <translation>发送两次</translation>
    </message>
    <message>
        <source>Reorder</source>
        <translation>乱序</translation>
    </message>
    <message>
        <source>Reset the TCP connection</source>
        <translation>复位 TCP 连接</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>New value</source>
        <translation>新值</translation>
    </message>
    <message>
        <source>Update the E2E CRC</source>
        <translation>更新 E2E CRC</translation>
    </message>
    <message>
        <source>How many</source>
        <translation>数量</translation>
    </message>
    <message>
        <source>All from now on</source>
        <translation>从现在起的全部</translation>
    </message>
    <message>
        <source>Cut the Link</source>
        <translation>切断链路</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>The bridge forwards nothing for this long. The links of both nodes stay up.</source>
        <translation>网桥在这段时间内不转发任何帧。两个节点的物理链路保持连接。</translation>
    </message>
    <message>
        <source>Bridge Two Interfaces</source>
        <translation>桥接两个接口</translation>
    </message>
    <message>
        <source>First interface</source>
        <translation>第一个接口</translation>
    </message>
    <message>
        <source>Second interface</source>
        <translation>第二个接口</translation>
    </message>
    <message>
        <source>Connect one node to each interface. After you press Run, every frame is forwarded, and you can right-click a message to drop, delay or change it.</source>
        <translation>每个接口连接一个节点。按下“运行”后，所有帧都会被转发，右键单击报文即可丢弃、延迟或修改它。</translation>
    </message>
    <message>
        <source>Direction</source>
        <translation>方向</translation>
    </message>
    <message>
        <source>Both directions</source>
        <translation>两个方向</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FieldModel</name>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FileActions</name>
    <message>
        <source>&amp;Open…</source>
        <translation>打开(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Save As…</source>
        <translation>另存为(&amp;S)…</translation>
    </message>
    <message>
        <source>Save S&amp;hown Messages…</source>
        <translation>保存显示的报文(&amp;H)…</translation>
    </message>
    <message>
        <source>Save Shown Messages with &amp;Discovery…</source>
        <translation>保存显示的报文及发现报文(&amp;D)…</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>The captured frames are not saved yet.</source>
        <translation>抓到的帧尚未保存。</translation>
    </message>
    <message>
        <source>Your comments are not saved yet.</source>
        <translation>你的注释尚未保存。</translation>
    </message>
    <message>
        <source>Nothing was saved: that would replace the open file with a part of it. Choose another name.</source>
        <translation>未保存：这会用部分内容覆盖已打开的文件。请换一个名称。</translation>
    </message>
    <message>
        <source>Nothing was saved: the filter has not reached the end yet.</source>
        <translation>未保存：过滤尚未完成。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Open a Capture, or Several to Merge</source>
        <translation>打开抓包（可多选以合并）</translation>
    </message>
    <message>
        <source>Save the Shown Messages</source>
        <translation>保存显示的报文</translation>
    </message>
    <message>
        <source>Save the Capture</source>
        <translation>保存抓包</translation>
    </message>
    <message>
        <source>pcapng (*.pcapng)</source>
        <translation>pcapng (*.pcapng)</translation>
    </message>
    <message>
        <source>Nothing was saved: the capture has not been read to its end yet.</source>
        <translation>未保存：抓包文件尚未读完。</translation>
    </message>
    <message>
        <source>Nothing was saved. %1</source>
        <translation>未保存任何内容。%1</translation>
    </message>
    <message>
        <source>Nothing was saved: the analysis has not finished yet.</source>
        <translation>未保存任何内容：分析尚未完成。</translation>
    </message>
    <message>
        <source>Scenarios and requirements (*.yaml *.yml)</source>
        <translation>场景和需求 (*.yaml *.yml)</translation>
    </message>
    <message>
        <source>Captures (*.pcap* *.cap* *.blf *.gz *.zst *.xz *.lz4 *.bz2);;All files (*)</source>
        <translation>抓包 (*.pcap* *.cap* *.blf *.gz *.zst *.xz *.lz4 *.bz2);;所有文件 (*)</translation>
    </message>
    <message>
        <source>The answers to Discover are not saved yet.</source>
        <translation>主动发现的应答尚未保存。</translation>
    </message>
    <message>
        <source>Saved %1. %2</source>
        <translation>已保存 %1。%2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FilterEdit</name>
    <message>
        <source>Display filter</source>
        <translation>显示过滤器</translation>
    </message>
    <message>
        <source>Display filter (Ctrl+/), such as  topic == &quot;rt/imu&quot;  or  someip.serviceid == 0x1234</source>
        <translation>显示过滤器（Ctrl+/），如  topic == &quot;rt/imu&quot;  或  someip.serviceid == 0x1234</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FindBar</name>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Hex bytes</source>
        <translation>十六进制字节</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>查找</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭（Esc）</translation>
    </message>
    <message>
        <source>Searching, %1%</source>
        <translation>正在搜索，%1%</translation>
    </message>
    <message>
        <source>Not found in the rows that are shown.</source>
        <translation>在显示的行中未找到。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::FindingsView</name>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>No findings. %1</source>
        <translation>没有发现问题。%1</translation>
    </message>
    <message>
        <source>No findings so far. %1</source>
        <translation>目前没有发现问题。%1</translation>
    </message>
    <message>
        <source>No findings in the part of the capture that was read. %1</source>
        <translation>在已读取的抓包部分中没有发现问题。%1</translation>
    </message>
    <message>
        <source>Findings: %1. %2</source>
        <translation>诊断：%1。%2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::GrantOffer</name>
    <message>
        <source>Grant the Right to Capture</source>
        <translation>授予抓包权限</translation>
    </message>
    <message>
        <source>The system asks for an administrator&apos;s password, and runs these commands as root:</source>
        <translation>系统将要求输入管理员密码，然后以 root 身份运行以下命令：</translation>
    </message>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Grant</source>
        <translation>授予</translation>
    </message>
    <message>
        <source>Grant the &amp;Right…</source>
        <translation>授予权限(&amp;R)…</translation>
    </message>
    <message>
        <source>The capture helper has changed meanwhile. Try again.</source>
        <translation>抓包辅助程序在此期间已发生变化。请重试。</translation>
    </message>
    <message>
        <source>Waiting for the password…</source>
        <translation>正在等待输入密码…</translation>
    </message>
    <message>
        <source>The right to capture is granted. Try again.</source>
        <translation>已授予抓包权限。请重试。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::GraphView</name>
    <message>
        <source>Plumbing</source>
        <translation>内部通信</translation>
    </message>
    <message>
        <source>Unused</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>Only Neighbours</source>
        <translation>仅相邻项</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>关系图</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>No groups</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>By host</source>
        <translation>按主机</translation>
    </message>
    <message>
        <source>By namespace</source>
        <translation>按命名空间</translation>
    </message>
    <message>
        <source>Show what ROS 2 creates by itself, such as /rosout and the parameter services</source>
        <translation>显示 ROS 2 自行创建的内容，例如 /rosout 和参数服务</translation>
    </message>
    <message>
        <source>Show the topics that have no traffic, and no writer or no reader</source>
        <translation>显示没有流量且缺少写者或读者的主题</translation>
    </message>
    <message>
        <source>Show only what is selected, and what it talks to</source>
        <translation>仅显示所选项及与其通信的项</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Nodes and ECUs appear here, with the topics and services between them.</source>
        <translation>节点和 ECU 以及它们之间的主题和服务将显示在这里。</translation>
    </message>
    <message>
        <source>Export the Graph</source>
        <translation>导出关系图</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 图形 (*.svg)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Multicast is not counted here, because the topic has too many writers and readers.</source>
        <translation>此处未计入组播，因为该主题的写者和读者过多。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::HexView</name>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>The bytes of the message appear here.</source>
        <translation>报文的字节会显示在这里。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::InspectPage</name>
    <message>
        <source>&amp;Reset the Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Find a topic, service or host</source>
        <translation>查找主题、服务或主机</translation>
    </message>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Deliveries</source>
        <translation>交付</translation>
    </message>
    <message>
        <source>&amp;Why Does It Not Arrive?</source>
        <translation>为什么没有到达？(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Addresses Instead of Names</source>
        <translation>显示地址而非名称(&amp;A)</translation>
    </message>
    <message>
        <source>Requirements</source>
        <translation>需求</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Legend</name>
    <message>
        <source>Legend</source>
        <translation>图例</translation>
    </message>
    <message>
        <source>Click an entry to hide it, or to bring it back.</source>
        <translation>单击条目可隐藏或恢复。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::LinkBar</name>
    <message>
        <source>Magic coo&amp;kies</source>
        <translation>Magic Cookie(&amp;K)</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Steps that share a link share its addresses and its connection.</source>
        <translation>使用同一链路的步骤共用其地址和连接。</translation>
    </message>
    <message>
        <source>Transport</source>
        <translation>传输协议</translation>
    </message>
    <message>
        <source>UDP to</source>
        <translation>UDP 发往</translation>
    </message>
    <message>
        <source>TCP client to</source>
        <translation>TCP 客户端连到</translation>
    </message>
    <message>
        <source>TCP server at</source>
        <translation>TCP 服务端位于</translation>
    </message>
    <message>
        <source>Raw Ethernet</source>
        <translation>原始以太网</translation>
    </message>
    <message>
        <source>Destination</source>
        <translation>目的地</translation>
    </message>
    <message>
        <source>Interface to send through</source>
        <translation>发送所用的接口</translation>
    </message>
    <message>
        <source>Send a magic cookie before each SOME/IP message.</source>
        <translation>在每条 SOME/IP 报文之前发送 Magic Cookie。</translation>
    </message>
    <message>
        <source>through</source>
        <translation>经由</translation>
    </message>
    <message>
        <source>from</source>
        <translation>源</translation>
    </message>
    <message>
        <source>Source port, or address and port</source>
        <translation>源端口，或地址和端口</translation>
    </message>
    <message>
        <source>any port</source>
        <translation>任意端口</translation>
    </message>
    <message>
        <source>Change the Source</source>
        <translation>修改源</translation>
    </message>
    <message>
        <source>TTL</source>
        <translation>TTL</translation>
    </message>
    <message>
        <source>Time to live</source>
        <translation>生存时间</translation>
    </message>
    <message>
        <source>usual</source>
        <translation>默认</translation>
    </message>
    <message>
        <source>Change the TTL</source>
        <translation>修改 TTL</translation>
    </message>
    <message>
        <source>IP fragments of</source>
        <translation>IP 分片大小</translation>
    </message>
    <message>
        <source>IP fragments</source>
        <translation>IP 分片</translation>
    </message>
    <message>
        <source>Change the Fragments</source>
        <translation>修改分片</translation>
    </message>
    <message>
        <source>Change the Interface</source>
        <translation>修改接口</translation>
    </message>
    <message>
        <source>Change Cookies</source>
        <translation>修改 Cookie</translation>
    </message>
    <message>
        <source>New link</source>
        <translation>新链路</translation>
    </message>
    <message>
        <source>As %1</source>
        <translation>以 %1 的身份</translation>
    </message>
    <message>
        <source>The captured message came from %1. Some stacks accept messages only from the port that they expect.</source>
        <translation>抓包时它来自 %1。有些协议栈只接受来自已知端口的报文。</translation>
    </message>
    <message>
        <source>choose an interface</source>
        <translation>选择接口</translation>
    </message>
    <message>
        <source>the routed interface</source>
        <translation>按路由选择接口</translation>
    </message>
    <message>
        <source>Change the Link</source>
        <translation>修改链路</translation>
    </message>
    <message>
        <source>Change the Transport</source>
        <translation>修改传输方式</translation>
    </message>
    <message>
        <source>Change the Destination</source>
        <translation>修改目的地</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MainWindow</name>
    <message>
        <source>&amp;Inspect</source>
        <translation>查看(&amp;I)</translation>
    </message>
    <message>
        <source>&amp;Compose</source>
        <translation>构造(&amp;C)</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>页面</translation>
    </message>
    <message>
        <source>Stop Sending</source>
        <translation>停止发送</translation>
    </message>
    <message>
        <source>Scenario</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>过滤器</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>跳转(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Capture</source>
        <translation>抓包(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Analyze</source>
        <translation>分析(&amp;A)</translation>
    </message>
    <message>
        <source>Display &amp;Filter</source>
        <translation>显示过滤器(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Decode As…</source>
        <translation>解码为(&amp;D)…</translation>
    </message>
    <message>
        <source>Keep the First of &amp;Overlapping Segments</source>
        <translation>分段重叠时保留先到的(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Names…</source>
        <translation>名称(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Thresholds…</source>
        <translation>阈值(&amp;T)…</translation>
    </message>
    <message>
        <source>C&amp;ompose</source>
        <translation>构造(&amp;O)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>手册(&amp;M)</translation>
    </message>
    <message>
        <source>Five-Minute &amp;Tour</source>
        <translation>五分钟导览(&amp;T)</translation>
    </message>
    <message>
        <source>Display &amp;Filters</source>
        <translation>显示过滤器(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;About</source>
        <translation>关于(&amp;A)</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Reprowire %1
An inspector and composer for DDS-RTPS and SOME/IP.</source>
        <translation>Reprowire %1
DDS-RTPS 与 SOME/IP 的分析和报文构造工具。</translation>
    </message>
    <message>
        <source>New scenario</source>
        <translation>新场景</translation>
    </message>
    <message>
        <source>Reading was stopped, so only the start of the capture is shown.</source>
        <translation>读取已停止，因此只显示抓包的开头部分。</translation>
    </message>
    <message>
        <source>Everything before that is shown.</source>
        <translation>此前的内容均已显示。</translation>
    </message>
    <message>
        <source>There is unsaved work from an earlier run, but it cannot be opened. %1</source>
        <translation>有未保存的工作遗留，但无法打开。%1</translation>
    </message>
    <message>
        <source>This scenario was not saved when Reprowire last ended, and has been recovered.</source>
        <translation>此场景在 Reprowire 上次结束时未保存，现已恢复。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MessageActions</name>
    <message>
        <source>&amp;Copy</source>
        <translation>复制(&amp;C)</translation>
    </message>
    <message>
        <source>Copy All Fields</source>
        <translation>复制所有字段</translation>
    </message>
    <message>
        <source>Copy as &amp;Hex</source>
        <translation>复制为十六进制(&amp;H)</translation>
    </message>
    <message>
        <source>Copy as &amp;JSON</source>
        <translation>复制为 JSON(&amp;J)</translation>
    </message>
    <message>
        <source>&amp;Mark</source>
        <translation>标记(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Time Reference</source>
        <translation>时间参考(&amp;T)</translation>
    </message>
    <message>
        <source>C&amp;omment…</source>
        <translation>注释(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Find…</source>
        <translation>查找(&amp;F)…</translation>
    </message>
    <message>
        <source>Find &amp;Next</source>
        <translation>查找下一个(&amp;N)</translation>
    </message>
    <message>
        <source>Find &amp;Previous</source>
        <translation>查找上一个(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Go to Frame…</source>
        <translation>转到帧(&amp;G)…</translation>
    </message>
    <message>
        <source>&amp;Next Mark</source>
        <translation>下一个标记(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Previous Mark</source>
        <translation>上一个标记(&amp;P)</translation>
    </message>
    <message>
        <source>Only &amp;Marked Messages</source>
        <translation>仅显示已标记的报文(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Request or Response</source>
        <translation>对应的请求或响应(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Edit and Send</source>
        <translation>编辑并发送(&amp;E)</translation>
    </message>
    <message>
        <source>Re&amp;play…</source>
        <translation>回放(&amp;P)…</translation>
    </message>
    <message>
        <source>Replay the selected messages. If only one is selected, replay all messages that are shown.</source>
        <translation>所选的报文；只选了一条时为所有显示的报文</translation>
    </message>
    <message>
        <source>&amp;Other Frames</source>
        <translation>其他帧(&amp;O)</translation>
    </message>
    <message>
        <source>Comment on frame %1, saved with the capture:</source>
        <translation>第 %1 帧的注释，随抓包保存：</translation>
    </message>
    <message>
        <source>Comment</source>
        <translation>注释</translation>
    </message>
    <message>
        <source>A comment in pcapng holds at most %1 bytes, and this has %2:</source>
        <translation>pcapng 中的注释最多 %1 字节，而这条有 %2：</translation>
    </message>
    <message>
        <source>Go to Frame</source>
        <translation>转到帧</translation>
    </message>
    <message>
        <source>Frame number, 1 to %1:</source>
        <translation>帧号，1 到 %1：</translation>
    </message>
    <message>
        <source>Frame %1 is hidden from the table. Its fields are shown in Details.</source>
        <translation>第 %1 帧不在显示的行中；已显示其详情。</translation>
    </message>
    <message>
        <source>Filter on This Conversation</source>
        <translation>按此会话过滤</translation>
    </message>
    <message>
        <source>Decode As…</source>
        <translation>解码为…</translation>
    </message>
    <message>
        <source>At most %1 can be copied. To get more, use File &gt; Export the Shown Messages.</source>
        <translation>最多可复制 %1。如需更多，请使用“文件 &gt; 导出显示的消息”。</translation>
    </message>
    <message>
        <source>That frame has left the ring buffer.</source>
        <translation>该帧已移出环形缓冲区。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MessageComparison</name>
    <message>
        <source>(absent)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>Frame %1</source>
        <translation>帧 %1</translation>
    </message>
    <message>
        <source>Only the &amp;differences</source>
        <translation>仅显示差异(&amp;D)</translation>
    </message>
    <message>
        <source>Compare Messages</source>
        <translation>比较报文</translation>
    </message>
    <message>
        <source>Fields of both messages</source>
        <translation>两条报文的字段</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Leave this window open. Select the other message or a draft, and choose Compare Messages again.</source>
        <translation>请保持此窗口打开。选择另一条报文或草稿，然后再次选择“比较报文”。</translation>
    </message>
    <message>
        <source>All fields are equal.</source>
        <translation>所有字段均相同。</translation>
    </message>
    <message>
        <source>The messages differ in %1.</source>
        <translation>两条报文有 %1不同。</translation>
    </message>
    <message>
        <source>Only the first lines are listed.</source>
        <translation>仅列出前面的行。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MessageForm</name>
    <message>
        <source>Only the &amp;bits</source>
        <translation>只改比特(&amp;B)</translation>
    </message>
    <message>
        <source>Start with New Step or Paste Hex above,
or select messages on the Inspect page and press Ctrl+D.</source>
        <translation>从上方的“新建步骤”或“粘贴十六进制”开始，
或在“查看”页选择报文后按 Ctrl+D。</translation>
    </message>
    <message>
        <source>Fields to edit</source>
        <translation>可编辑的字段</translation>
    </message>
    <message>
        <source>Message</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Ethernet, IP and UDP Headers</source>
        <translation>以太网、IP 和 UDP 头</translation>
    </message>
    <message>
        <source>Normally, changing a flag, a kind or the byte order also changes the fields that depend on it.
With this option, the rest of the message stays as it is.</source>
        <translation>通常标志、类别或字节序会带来相应的字段。
开启后，报文的其余部分保持不变。</translation>
    </message>
    <message>
        <source>Edit Bytes</source>
        <translation>编辑字节</translation>
    </message>
    <message>
        <source>Edit Value</source>
        <translation>编辑值</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>复制一份</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Move Up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move Down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Vary…</source>
        <translation>变化…</translation>
    </message>
    <message>
        <source>Vary</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Fill…</source>
        <translation>填充…</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Message in this datagram</source>
        <translation>此数据报中的报文</translation>
    </message>
    <message>
        <source>Member of %1</source>
        <translation>%1 的成员</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2 中的 %1</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加 %1</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>修改 %1</translation>
    </message>
    <message>
        <source>%1 is unchanged: %2.</source>
        <translation>%1 未改变：%2。</translation>
    </message>
    <message>
        <source>Reset %1</source>
        <translation>重置 %1</translation>
    </message>
    <message>
        <source>Pin %1</source>
        <translation>固定 %1</translation>
    </message>
    <message>
        <source>Values to edit</source>
        <translation>要编辑的值</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MessageModel</name>
    <message>
        <source>Evidence: %1</source>
        <translation>证据：%1</translation>
    </message>
    <message>
        <source>The list is incomplete. %1</source>
        <translation>列表不完整。%1</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::MessageTable</name>
    <message>
        <source>Messages</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>No message passes the filter.</source>
        <translation>没有报文通过过滤器。</translation>
    </message>
    <message>
        <source>No message of the selection passes the filter.</source>
        <translation>所选范围内没有报文通过过滤器。</translation>
    </message>
    <message>
        <source>Waiting for the first frame…</source>
        <translation>正在等待第一帧…</translation>
    </message>
    <message>
        <source>The capture has no frames.</source>
        <translation>抓包中没有帧。</translation>
    </message>
    <message>
        <source>No RTPS or SOME/IP message in %1.
View &gt; Other Frames shows them, and Analyze &gt; Decode As overrides recognition.</source>
        <translation>%1中没有 RTPS 或 SOME/IP 报文。
“视图 &gt; 其他帧”可显示它们，“分析 &gt; 解码为”可指定协议。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::PeerRoleActions</name>
    <message>
        <source>&amp;Subscribe</source>
        <translation>订阅(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Call</source>
        <translation>调用(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Publish on This Topic</source>
        <translation>在此主题上发布(&amp;P)</translation>
    </message>
    <message>
        <source>Stand &amp;In for This</source>
        <translation>模拟此对象(&amp;I)</translation>
    </message>
    <message>
        <source>Reading the capture…</source>
        <translation>正在读取抓包…</translation>
    </message>
    <message>
        <source>&amp;Test This…</source>
        <translation>测试此项(&amp;T)…</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::PictureView</name>
    <message>
        <source>The image (%1) is not a readable JPEG or PNG.</source>
        <translation>该图像（%1）不是可读取的 JPEG 或 PNG。</translation>
    </message>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::PropertiesView</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Name…</source>
        <translation>命名…</translation>
    </message>
    <message>
        <source>Properties</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Select a finding, or something in the System view, to see its figures and QoS.</source>
        <translation>选择一条诊断或“系统”中的对象，以查看其统计和 QoS。</translation>
    </message>
    <message>
        <source>Why does it not arrive?</source>
        <translation>为什么没有到达？</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Recovery</name>
    <message>
        <source>Unsaved work is not safe from a crash: %1.</source>
        <translation>未保存的工作在崩溃时无法恢复：%1。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::RequirementsPanel</name>
    <message>
        <source>Check &amp;Requirements…</source>
        <translation>检查需求(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Make Requirements from This Capture…</source>
        <translation>根据此抓包生成需求(&amp;M)…</translation>
    </message>
    <message>
        <source>Add a Re&amp;quirement…</source>
        <translation>添加需求(&amp;Q)…</translation>
    </message>
    <message>
        <source>Requirements</source>
        <translation>需求</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Requirement</source>
        <translation>需求</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Make…</source>
        <translation>生成…</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Stop Checking</source>
        <translation>停止检查</translation>
    </message>
    <message>
        <source>Open Requirements</source>
        <translation>打开需求</translation>
    </message>
    <message>
        <source>Requirements (*.yaml *.yml);;All files (*)</source>
        <translation>需求 (*.yaml *.yml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>The capture has not been read to its end yet.</source>
        <translation>抓包尚未读完。</translation>
    </message>
    <message>
        <source>Measuring the streams…</source>
        <translation>正在测量数据流…</translation>
    </message>
    <message>
        <source>%1: %2 so far. %3</source>
        <translation>%1：目前 %2。%3</translation>
    </message>
    <message>
        <source>%1: %2. %3</source>
        <translation>%1：%2。%3</translation>
    </message>
    <message>
        <source>Open a file of requirements, or make one from a good run.</source>
        <translation>打开需求文件，或根据一次正常的运行生成。</translation>
    </message>
    <message>
        <source>Nothing was exported: the requirements have not been checked on the whole capture.</source>
        <translation>未导出任何内容：尚未对整个抓包检查需求。</translation>
    </message>
    <message>
        <source>Export the Verdicts</source>
        <translation>导出结论</translation>
    </message>
    <message>
        <source>JUnit XML (*.xml)</source>
        <translation>JUnit XML (*.xml)</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::RunPanel</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>This run does not have it.</source>
        <translation>此次运行中没有该项。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::SampleActions</name>
    <message>
        <source>Bind a DDS T&amp;ype…</source>
        <translation>绑定 DDS 类型(&amp;Y)…</translation>
    </message>
    <message>
        <source>Compose a Sa&amp;mple</source>
        <translation>构造样本(&amp;M)</translation>
    </message>
    <message>
        <source>The type of the samples is not known. Add the IDL or ROS 2 files that define it, or bind a type.</source>
        <translation>其类型未知。请添加定义它的 IDL 或 ROS 2 文件，或绑定一个类型。</translation>
    </message>
    <message>
        <source>New %1</source>
        <translation>新建 %1</translation>
    </message>
    <message>
        <source>Bind a DDS Type</source>
        <translation>绑定 DDS 类型</translation>
    </message>
    <message>
        <source>The samples of %1 are decoded with this type. If you leave it empty, the announced type is used.</source>
        <translation>%1 的样本使用此类型。留空则以通告的类型为准。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ScenarioActions</name>
    <message>
        <source>&amp;Paste Hex…</source>
        <translation>粘贴十六进制(&amp;P)…</translation>
    </message>
    <message>
        <source>&amp;Open Scenario…</source>
        <translation>打开场景(&amp;O)…</translation>
    </message>
    <message>
        <source>Open a Scenario</source>
        <translation>打开场景</translation>
    </message>
    <message>
        <source>Scenarios (*.yaml *.yml);;All files (*)</source>
        <translation>场景 (*.yaml *.yml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>&amp;Save Scenario</source>
        <translation>保存场景(&amp;S)</translation>
    </message>
    <message>
        <source>Save Scenario &amp;As…</source>
        <translation>场景另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Close Scenario</source>
        <translation>关闭场景(&amp;C)</translation>
    </message>
    <message>
        <source>Edit the Payload by Its &amp;Definition</source>
        <translation>按定义编辑载荷(&amp;D)</translation>
    </message>
    <message>
        <source>Send to a Simulated Ser&amp;ver</source>
        <translation>发送到模拟服务端(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Write to a Capture…</source>
        <translation>写入抓包文件(&amp;W)…</translation>
    </message>
    <message>
        <source>&amp;Rewrite Addresses…</source>
        <translation>改写地址(&amp;R)…</translation>
    </message>
    <message>
        <source>Note and &amp;Variables…</source>
        <translation>备注和变量(&amp;V)…</translation>
    </message>
    <message>
        <source>Send to a Simulated Server</source>
        <translation>发送到模拟服务端</translation>
    </message>
    <message>
        <source>Edit the Payload by Its Definition</source>
        <translation>按定义编辑载荷</translation>
    </message>
    <message>
        <source>A DATA submessage does not name its type, so choose one.</source>
        <translation>DATA 不携带类型名。</translation>
    </message>
    <message>
        <source>Use the Definition</source>
        <translation>使用定义</translation>
    </message>
    <message>
        <source>Opening…</source>
        <translation>正在打开…</translation>
    </message>
    <message>
        <source>Take Captured Messages</source>
        <translation>取用抓到的报文</translation>
    </message>
    <message>
        <source>The scenario on the Compose page is not saved yet.</source>
        <translation>“构造”页上的场景尚未保存。</translation>
    </message>
    <message>
        <source>Reading the messages…</source>
        <translation>正在读取报文…</translation>
    </message>
    <message>
        <source>Paste Hex</source>
        <translation>粘贴十六进制</translation>
    </message>
    <message>
        <source>Save the Scenario</source>
        <translation>保存场景</translation>
    </message>
    <message>
        <source>Scenarios (*.yaml *.yml)</source>
        <translation>场景 (*.yaml *.yml)</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Write the Packets</source>
        <translation>写出数据包</translation>
    </message>
    <message>
        <source>pcapng (*.pcapng)</source>
        <translation>pcapng (*.pcapng)</translation>
    </message>
    <message>
        <source>Writing…</source>
        <translation>正在写入…</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>Drop the Comments?</source>
        <translation>丢弃注释？</translation>
    </message>
    <message>
        <source>%1 has comments that start with #, and saving drops them. To keep that file as it is, cancel and use Save Scenario As.</source>
        <translation>%1 中有以 # 开头的注释，保存会丢弃它们。若要保持该文件不变，请取消并使用“场景另存为”。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::Sender</name>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>Step %L1 failed: %2.</source>
        <translation>步骤 %L1 失败：%2。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::SequenceView</name>
    <message>
        <source>Fold Repeats</source>
        <translation>折叠重复</translation>
    </message>
    <message>
        <source>Sequence diagram</source>
        <translation>时序图</translation>
    </message>
    <message>
        <source>Show each kind of message once, until something new happens</source>
        <translation>每种报文只显示一次，直到出现新的情况</translation>
    </message>
    <message>
        <source>Copy as Mermaid</source>
        <translation>复制为 Mermaid</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>No message is shown.</source>
        <translation>没有显示任何报文。</translation>
    </message>
    <message>
        <source>Reading the messages…</source>
        <translation>正在读取报文…</translation>
    </message>
    <message>
        <source>Copied the diagram. %1</source>
        <translation>已复制时序图。%1</translation>
    </message>
    <message>
        <source>Export the Sequence Diagram</source>
        <translation>导出时序图</translation>
    </message>
    <message>
        <source>SVG drawing (*.svg)</source>
        <translation>SVG 图形 (*.svg)</translation>
    </message>
    <message>
        <source>PNG picture (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Mermaid text (*.mmd)</source>
        <translation>Mermaid 文本 (*.mmd)</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StartPage</name>
    <message>
        <source>Recent files</source>
        <translation>最近的文件</translation>
    </message>
    <message>
        <source>Interfaces</source>
        <translation>接口</translation>
    </message>
    <message>
        <source>Samples</source>
        <translation>示例抓包</translation>
    </message>
    <message>
        <source>Open a File…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>See what DDS and SOME/IP put on the wire, learn why something does not arrive, and send it again.</source>
        <translation>看清 DDS 和 SOME/IP 在线路上发了什么，查明数据为何没有到达，并重新发送。</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Capture</source>
        <translation>抓包</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Take the Five-Minute Tour</source>
        <translation>五分钟导览</translation>
    </message>
    <message>
        <source>A live capture that was never closed</source>
        <translation>未正常关闭的实时抓包</translation>
    </message>
    <message>
        <source>Recent files appear here. You can also drop one on the window.</source>
        <translation>最近的文件会显示在这里。也可以把文件拖到窗口上。</translation>
    </message>
    <message>
        <source>down</source>
        <translation>未启用</translation>
    </message>
    <message>
        <source>quiet</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>DDS: loss and repair</source>
        <translation>DDS：丢失与重传</translation>
    </message>
    <message>
        <source>A reliable Cyclone DDS writer loses packets, and a Fast DDS reader asks for them again</source>
        <translation>可靠的 Cyclone DDS 写者丢包，Fast DDS 读者请求重传</translation>
    </message>
    <message>
        <source>DDS: QoS mismatch</source>
        <translation>DDS：QoS 不匹配</translation>
    </message>
    <message>
        <source>22 writers and readers, of which only some match</source>
        <translation>22 组写者和读者，只有一部分匹配</translation>
    </message>
    <message>
        <source>SOME/IP: refused subscription</source>
        <translation>SOME/IP：订阅被拒绝</translation>
    </message>
    <message>
        <source>A vsomeip server accepts one subscription and refuses two</source>
        <translation>vsomeip 服务端接受一个订阅，拒绝两个</translation>
    </message>
    <message>
        <source>SOME/IP: reboot</source>
        <translation>SOME/IP：重启</translation>
    </message>
    <message>
        <source>A server is killed, and restarts before its offer expires</source>
        <translation>服务端被终止，并在 Offer 过期之前重启</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StatusBar</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>正在等待 %1</translation>
    </message>
    <message>
        <source>● Capturing</source>
        <translation>● 正在抓包</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>Filtering and sorting</source>
        <translation>正在过滤和排序</translation>
    </message>
    <message>
        <source>%1 dropped</source>
        <translation>丢弃 %1</translation>
    </message>
    <message>
        <source>The list is incomplete</source>
        <translation>列表不完整</translation>
    </message>
    <message>
        <source>Too many rows to sort</source>
        <translation>行数过多，无法排序</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StepList</name>
    <message>
        <source>Step</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>To</source>
        <translation>发往</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source> Steps  </source>
        <translation> 步骤  </translation>
    </message>
    <message>
        <source>Duplicate Step</source>
        <translation>复制步骤</translation>
    </message>
    <message>
        <source>Remove Steps</source>
        <translation>移除步骤</translation>
    </message>
    <message>
        <source>Move Step Up</source>
        <translation>上移步骤</translation>
    </message>
    <message>
        <source>Move Step Down</source>
        <translation>下移步骤</translation>
    </message>
    <message>
        <source>Move Step</source>
        <translation>移动步骤</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StepMenu</name>
    <message>
        <source>&amp;New Step</source>
        <translation>新建步骤(&amp;N)</translation>
    </message>
    <message>
        <source>New %1</source>
        <translation>新建 %1</translation>
    </message>
    <message>
        <source>Peers and checks</source>
        <translation>对端与检查</translation>
    </message>
    <message>
        <source>&amp;Examples</source>
        <translation>示例(&amp;E)</translation>
    </message>
    <message>
        <source>From the &amp;Definitions</source>
        <translation>来自定义(&amp;D)</translation>
    </message>
    <message>
        <source>DDS &amp;Sample…</source>
        <translation>DDS 样本(&amp;S)…</translation>
    </message>
    <message>
        <source>response</source>
        <translation>响应</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>New DDS Sample</source>
        <translation>新建 DDS 样本</translation>
    </message>
    <message>
        <source>The sample starts with default values.</source>
        <translation>样本以默认值开始。</translation>
    </message>
    <message>
        <source>Bridge Two Interfaces…</source>
        <translation>桥接两个接口…</translation>
    </message>
    <message>
        <source>Test S&amp;uites</source>
        <translation>测试套件(&amp;U)</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StreamModel</name>
    <message>
        <source>Whole frames, with all headers, copies, repairs and acknowledgements.</source>
        <translation>完整的帧，包括所有头部、副本、重传和确认。</translation>
    </message>
    <message>
        <source>In a live capture, this is measured over the last three seconds.</source>
        <translation>实时抓包时，按最近三秒测量。</translation>
    </message>
    <message>
        <source>Samples or events that never arrived, and calls without an answer.</source>
        <translation>始终未到达的样本或事件，以及没有应答的调用。</translation>
    </message>
    <message>
        <source>The median.</source>
        <translation>中位数。</translation>
    </message>
    <message>
        <source>Samples, events or calls. Copies are not counted.</source>
        <translation>样本、事件或调用的数量。副本不计入。</translation>
    </message>
    <message>
        <source>%1% of all</source>
        <translation>占全部的 %1%</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::StreamsView</name>
    <message>
        <source>Streams</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Lines of the table</source>
        <translation>表格的行</translation>
    </message>
    <message>
        <source>By stream</source>
        <translation>按数据流</translation>
    </message>
    <message>
        <source>By sender</source>
        <translation>按发送方</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Topics, events and methods appear here when their messages arrive.</source>
        <translation>主题、事件和方法的报文到达后将显示在这里。</translation>
    </message>
    <message>
        <source>No message passes the filter.</source>
        <translation>没有报文通过过滤器。</translation>
    </message>
    <message>
        <source>%1 on the wire in all</source>
        <translation>线路上共 %1</translation>
    </message>
    <message>
        <source>%1 sends %2.
To: %3
Streams: %4</source>
        <translation>%1 发送了 %2。
发往：%3
数据流：%4</translation>
    </message>
    <message>
        <source>Export the Streams</source>
        <translation>导出数据流</translation>
    </message>
    <message>
        <source>CSV table (*.csv)</source>
        <translation>CSV 表格 (*.csv)</translation>
    </message>
    <message>
        <source>Text (*.txt)</source>
        <translation>文本 (*.txt)</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::SystemSelectionBar</name>
    <message>
        <source>Previous E&amp;vidence</source>
        <translation>上一条证据(&amp;V)</translation>
    </message>
    <message>
        <source>Next &amp;Evidence</source>
        <translation>下一条证据(&amp;E)</translation>
    </message>
    <message>
        <source>Only Evidence</source>
        <translation>仅显示证据</translation>
    </message>
    <message>
        <source>Show &amp;Everything</source>
        <translation>显示全部(&amp;E)</translation>
    </message>
    <message>
        <source>Only %1</source>
        <translation>仅显示 %1</translation>
    </message>
    <message>
        <source>From %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>Selected: %1</source>
        <translation>已选择：%1</translation>
    </message>
    <message>
        <source>The selection is too large for a filter, so it hides no message</source>
        <translation>所选内容过多，无法生成过滤器，因此没有隐藏任何报文</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::SystemView</name>
    <message>
        <source>System</source>
        <translation>系统</translation>
    </message>
    <message>
        <source>&amp;Name…</source>
        <translation>命名(&amp;N)…</translation>
    </message>
    <message>
        <source>&amp;Expand All Below</source>
        <translation>展开所有下级(&amp;E)</translation>
    </message>
    <message>
        <source>Show E&amp;verything</source>
        <translation>显示全部(&amp;V)</translation>
    </message>
    <message>
        <source>No item contains this text.</source>
        <translation>没有包含此文本的项。</translation>
    </message>
    <message>
        <source>Participants, topics, hosts and services appear here when their messages arrive.</source>
        <translation>参与者、主题、主机和服务的报文到达后，它们会显示在这里。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::TestList</name>
    <message>
        <source>Tests</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Run Selected</source>
        <translation>运行所选</translation>
    </message>
    <message>
        <source>Run Failed</source>
        <translation>运行失败项</translation>
    </message>
    <message>
        <source>Save Report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>● Running</source>
        <translation>● 正在运行</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>已跳过</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Checking the tests…</source>
        <translation>正在检查测试…</translation>
    </message>
    <message>
        <source>Save the Test Report</source>
        <translation>保存测试报告</translation>
    </message>
    <message>
        <source>HTML (*.html);;JUnit XML (*.xml)</source>
        <translation>HTML (*.html);;JUnit XML (*.xml)</translation>
    </message>
    <message>
        <source>Replace the Capture?</source>
        <translation>替换抓包文件？</translation>
    </message>
    <message>
        <source>The traffic is saved beside the report, and replaces %1.</source>
        <translation>流量将保存在报告旁边，并替换 %1。</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Saved %1, and the traffic in %2</source>
        <translation>已保存 %1，流量保存在 %2</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::TimelinePanel</name>
    <message>
        <source>Follow</source>
        <translation>跟随</translation>
    </message>
    <message>
        <source>Kind of timeline</source>
        <translation>时间线类型</translation>
    </message>
    <message>
        <source>Keep the latest traffic in view</source>
        <translation>始终显示最新的流量</translation>
    </message>
    <message>
        <source>Zoom to Fit</source>
        <translation>缩放至全部</translation>
    </message>
    <message>
        <source>Export the Timeline…</source>
        <translation>导出时间线…</translation>
    </message>
    <message>
        <source>%1 of %2 streams </source>
        <translation>%1 / %2 条流 </translation>
    </message>
    <message>
        <source>No message read so far has a number in %1.</source>
        <translation>目前读到的报文在 %1 中都没有数值。</translation>
    </message>
    <message>
        <source>A lane appears here for each participant, service and stream.</source>
        <translation>每个参与者、服务和数据流都会在这里有一条泳道。</translation>
    </message>
    <message>
        <source>This view shows samples, calls or events. Select a topic or a service that has some.</source>
        <translation>此视图需要样本、调用或事件。请选择含有它们的主题或服务。</translation>
    </message>
    <message>
        <source>Only This &amp;Period</source>
        <translation>仅此时间段(&amp;P)</translation>
    </message>
    <message>
        <source>Remove a Value from the Plot</source>
        <translation>从图中移除一个值</translation>
    </message>
    <message>
        <source>Only This Period: all views show only the period that is visible here</source>
        <translation>仅此时间段：所有视图只显示此处可见的时间段</translation>
    </message>
    <message>
        <source>Remove %1</source>
        <translation>移除 %1</translation>
    </message>
    <message>
        <source>Remove All</source>
        <translation>全部移除</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::TraceView</name>
    <message>
        <source>Trace</source>
        <translation>追踪</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Export the Trace</source>
        <translation>导出追踪</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::TrafficPanel</name>
    <message>
        <source>Traffic</source>
        <translation>流量</translation>
    </message>
    <message>
        <source>What you send and what comes back appear here.</source>
        <translation>发送和收到的内容会显示在这里。</translation>
    </message>
    <message>
        <source>Details of the traffic</source>
        <translation>流量详情</translation>
    </message>
    <message>
        <source>Display filter</source>
        <translation>显示过滤器</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Edit and Send</source>
        <translation>编辑并发送</translation>
    </message>
    <message>
        <source>Close Links</source>
        <translation>关闭链路</translation>
    </message>
    <message>
        <source>Links stay open after sending, to hear what comes back.</source>
        <translation>发送后链路保持打开，以接收返回的内容。</translation>
    </message>
    <message>
        <source>Clear</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Save Traffic…</source>
        <translation>保存流量…</translation>
    </message>
    <message>
        <source>Traffic: %1 sent, %2 received</source>
        <translation>流量：已发送 %1，已接收 %2</translation>
    </message>
    <message>
        <source>Save the Traffic</source>
        <translation>保存流量</translation>
    </message>
    <message>
        <source>pcapng (*.pcapng)</source>
        <translation>pcapng (*.pcapng)</translation>
    </message>
    <message>
        <source>Saving…</source>
        <translation>正在保存…</translation>
    </message>
    <message>
        <source>Save the Last Run&apos;s Resu&amp;lts…</source>
        <translation>保存上次运行的结果(&amp;L)…</translation>
    </message>
    <message>
        <source>Save the Results</source>
        <translation>保存结果</translation>
    </message>
    <message>
        <source>JUnit XML (*.xml)</source>
        <translation>JUnit XML (*.xml)</translation>
    </message>
    <message>
        <source>The list is incomplete</source>
        <translation>列表不完整</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ValueDelegate</name>
    <message>
        <source>all, none, or options counted from 0, as in 0,2-3</source>
        <translation>all、none，或从 0 开始编号的选项，如 0,2-3</translation>
    </message>
    <message>
        <source>5,7-9, or base 4: 5,7-9, or base 7</source>
        <translation>5,7-9，或 base 4: 5,7-9，或 base 7</translation>
    </message>
    <message>
        <source>%1 bytes in hex</source>
        <translation>%1 个十六进制字节</translation>
    </message>
    <message>
        <source>Bytes in hex</source>
        <translation>十六进制字节</translation>
    </message>
    <message>
        <source>Text; \x00 is any byte</source>
        <translation>文本；\x00 可表示任意字节</translation>
    </message>
    <message>
        <source>A number of %1 bits, in decimal or after 0x</source>
        <translation>%1 位的数，十进制或以 0x 开头</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ValuesView</name>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Plot over Time</source>
        <translation>按时间绘图</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Samples, events and calls appear here, one line each.</source>
        <translation>样本、事件和调用将显示在这里，每个一行。</translation>
    </message>
    <message>
        <source>The shown messages have no samples, events or calls.</source>
        <translation>所显示的报文中没有样本、事件或调用。</translation>
    </message>
    <message>
        <source>%1. Double-click a number to plot it.</source>
        <translation>%1。双击数值即可绘图。</translation>
    </message>
    <message>
        <source>%1. Their type is not known: add its definition to see values.</source>
        <translation>%1。其类型未知：添加定义后即可看到值。</translation>
    </message>
</context>
<context>
    <name>reprowire::ui::ViewTabs</name>
    <message>
        <source>Views</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>报文</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>关系图</translation>
    </message>
    <message>
        <source>Streams</source>
        <translation>数据流</translation>
    </message>
    <message>
        <source>Sequence Diagram</source>
        <translation>时序图</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>值</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>追踪</translation>
    </message>
</context>
</TS>
