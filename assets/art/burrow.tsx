<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="burrow" tilewidth="32" tileheight="32" tilecount="168" columns="12">
 <image source="burrow.png" width="384" height="448"/>
 <tile id="0">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="16">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="17">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="18">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="19">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="20">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="21">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="22">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="23">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="24">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="25">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="27">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="28">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="29">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="30">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="31">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="32">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="33">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="34">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="35">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="36">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="37">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="38">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="39">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="40">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="41">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="42">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="43">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="44">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="45">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="46">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="48">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 32,0 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="49">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 0,0 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="50">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 32,16 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="51">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 0,16 32,0 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="52">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 0,0 32,16 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="53">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0"><polygon points="0,32 0,16 32,32"/></object>
  </objectgroup>
 </tile>
 <tile id="54" probability="0.1">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="55" probability="0.1">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="56" probability="0.1">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="57" probability="0.01">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="60">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="61">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="62">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="63">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="64">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="65">
  <properties>
   <property name="role" type="string" value="solid"/>
  </properties>
 </tile>
 <tile id="66">
  <properties>
   <property name="role" type="string" value="one_way"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="67">
  <properties>
   <property name="role" type="string" value="one_way"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="68">
  <properties>
   <property name="role" type="string" value="one_way"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="69">
  <properties>
   <property name="role" type="string" value="one_way"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="32" height="10"/>
  </objectgroup>
 </tile>
 <tile id="70">
  <properties>
   <property name="role" type="string" value="ladder"/>
  </properties>
 </tile>
 <tile id="71">
  <properties>
   <property name="role" type="string" value="hazard"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="22" width="20" height="10"/>
  </objectgroup>
 </tile>
 <tile id="72">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="73">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="74">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="75">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="76">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="77">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="78">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="79">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="80">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="81">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="82">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="83">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="84">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="85">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="86">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="87">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="88">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="89">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="90">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="91">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="92">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="93">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="94">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="96">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="97">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="98">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="99">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="100">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="101">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="102">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="108">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="109">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="110">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="111">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="112">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="113">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="114">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="120" type="secret"/>
 <tile id="121" type="secret"/>
 <tile id="122" type="secret"/>
 <tile id="123" type="secret"/>
 <tile id="124" type="secret"/>
 <tile id="125" type="secret"/>
 <tile id="126" type="secret"/>
 <tile id="127" type="water">
  <properties>
   <property name="joined" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="128" type="water">
  <properties>
   <property name="joined" type="bool" value="true"/>
  </properties>
  <animation>
   <frame tileid="128" duration="180"/>
   <frame tileid="129" duration="180"/>
   <frame tileid="130" duration="180"/>
   <frame tileid="131" duration="180"/>
  </animation>
 </tile>
 <tile id="132">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="133">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="134">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="135">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="136">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="137">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="138">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="139">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="140">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="144">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="145">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="146">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="147">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="156">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="157">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <tile id="158">
  <properties>
   <property name="role" type="string" value="none"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Ground" type="mixed" tile="39">
   <wangcolor name="Ground" color="#58d68d" tile="39" probability="1"/>
   <wangtile tileid="0" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="1" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="2" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="3" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="4" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="14" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="15" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="16" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="17" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="23" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="25" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="26" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="27" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="28" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="36" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="37" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="38" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="40" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="43" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="44" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="54" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="55" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="56" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="57" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
  <wangset name="Planks" type="mixed" tile="69">
   <wangcolor name="Planks" color="#f5b041" tile="69" probability="1"/>
   <wangtile tileid="66" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="68" wangid="0,0,0,0,0,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
