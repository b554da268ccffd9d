<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="ground" tilewidth="16" tileheight="16" tilecount="464" columns="16">
 <image source="ground.png" width="256" height="464" />
 <tile id="12">
  <animation>
   <frame tileid="12" duration="500" />
   <frame tileid="13" duration="500" />
  </animation>
 </tile>
 <tile id="14">
  <animation>
   <frame tileid="14" duration="540" />
   <frame tileid="15" duration="540" />
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="580" />
   <frame tileid="17" duration="580" />
  </animation>
 </tile>
 <tile id="18">
  <animation>
   <frame tileid="18" duration="620" />
   <frame tileid="19" duration="620" />
  </animation>
 </tile>
 <tile id="20">
  <animation>
   <frame tileid="20" duration="660" />
   <frame tileid="21" duration="660" />
  </animation>
 </tile>
 <tile id="22">
  <animation>
   <frame tileid="22" duration="700" />
   <frame tileid="23" duration="700" />
  </animation>
 </tile>
 <tile id="132">
  <animation>
   <frame tileid="132" duration="240" />
   <frame tileid="185" duration="240" />
   <frame tileid="186" duration="240" />
   <frame tileid="187" duration="240" />
  </animation>
 </tile>
 <tile id="133">
  <animation>
   <frame tileid="133" duration="240" />
   <frame tileid="188" duration="240" />
   <frame tileid="189" duration="240" />
   <frame tileid="190" duration="240" />
  </animation>
 </tile>
 <tile id="134">
  <animation>
   <frame tileid="134" duration="240" />
   <frame tileid="191" duration="240" />
   <frame tileid="192" duration="240" />
   <frame tileid="193" duration="240" />
  </animation>
 </tile>
 <tile id="135">
  <animation>
   <frame tileid="135" duration="240" />
   <frame tileid="194" duration="240" />
   <frame tileid="195" duration="240" />
   <frame tileid="196" duration="240" />
  </animation>
 </tile>
 <tile id="136">
  <animation>
   <frame tileid="136" duration="240" />
   <frame tileid="197" duration="240" />
   <frame tileid="198" duration="240" />
   <frame tileid="199" duration="240" />
  </animation>
 </tile>
 <tile id="137">
  <animation>
   <frame tileid="137" duration="240" />
   <frame tileid="200" duration="240" />
   <frame tileid="201" duration="240" />
   <frame tileid="202" duration="240" />
  </animation>
 </tile>
 <tile id="138">
  <animation>
   <frame tileid="138" duration="240" />
   <frame tileid="203" duration="240" />
   <frame tileid="204" duration="240" />
   <frame tileid="205" duration="240" />
  </animation>
 </tile>
 <tile id="139">
  <animation>
   <frame tileid="139" duration="240" />
   <frame tileid="206" duration="240" />
   <frame tileid="207" duration="240" />
   <frame tileid="208" duration="240" />
  </animation>
 </tile>
 <tile id="140">
  <animation>
   <frame tileid="140" duration="240" />
   <frame tileid="209" duration="240" />
   <frame tileid="210" duration="240" />
   <frame tileid="211" duration="240" />
  </animation>
 </tile>
 <tile id="141">
  <animation>
   <frame tileid="141" duration="240" />
   <frame tileid="212" duration="240" />
   <frame tileid="213" duration="240" />
   <frame tileid="214" duration="240" />
  </animation>
 </tile>
 <tile id="142">
  <animation>
   <frame tileid="142" duration="240" />
   <frame tileid="215" duration="240" />
   <frame tileid="216" duration="240" />
   <frame tileid="217" duration="240" />
  </animation>
 </tile>
 <tile id="143">
  <animation>
   <frame tileid="143" duration="240" />
   <frame tileid="218" duration="240" />
   <frame tileid="219" duration="240" />
   <frame tileid="220" duration="240" />
  </animation>
 </tile>
 <tile id="144">
  <animation>
   <frame tileid="144" duration="240" />
   <frame tileid="221" duration="240" />
   <frame tileid="222" duration="240" />
   <frame tileid="223" duration="240" />
  </animation>
 </tile>
 <tile id="145">
  <animation>
   <frame tileid="145" duration="240" />
   <frame tileid="224" duration="240" />
   <frame tileid="225" duration="240" />
   <frame tileid="226" duration="240" />
  </animation>
 </tile>
 <tile id="146">
  <animation>
   <frame tileid="146" duration="240" />
   <frame tileid="227" duration="240" />
   <frame tileid="228" duration="240" />
   <frame tileid="229" duration="240" />
  </animation>
 </tile>
 <tile id="147">
  <animation>
   <frame tileid="147" duration="240" />
   <frame tileid="230" duration="240" />
   <frame tileid="231" duration="240" />
   <frame tileid="232" duration="240" />
  </animation>
 </tile>
 <tile id="148">
  <animation>
   <frame tileid="148" duration="240" />
   <frame tileid="233" duration="240" />
   <frame tileid="234" duration="240" />
   <frame tileid="235" duration="240" />
  </animation>
 </tile>
 <tile id="149">
  <animation>
   <frame tileid="149" duration="240" />
   <frame tileid="236" duration="240" />
   <frame tileid="237" duration="240" />
   <frame tileid="238" duration="240" />
  </animation>
 </tile>
 <tile id="150">
  <animation>
   <frame tileid="150" duration="240" />
   <frame tileid="239" duration="240" />
   <frame tileid="240" duration="240" />
   <frame tileid="241" duration="240" />
  </animation>
 </tile>
 <tile id="151">
  <animation>
   <frame tileid="151" duration="240" />
   <frame tileid="242" duration="240" />
   <frame tileid="243" duration="240" />
   <frame tileid="244" duration="240" />
  </animation>
 </tile>
 <tile id="152">
  <animation>
   <frame tileid="152" duration="240" />
   <frame tileid="245" duration="240" />
   <frame tileid="246" duration="240" />
   <frame tileid="247" duration="240" />
  </animation>
 </tile>
 <tile id="153">
  <animation>
   <frame tileid="153" duration="240" />
   <frame tileid="248" duration="240" />
   <frame tileid="249" duration="240" />
   <frame tileid="250" duration="240" />
  </animation>
 </tile>
 <tile id="154">
  <animation>
   <frame tileid="154" duration="240" />
   <frame tileid="251" duration="240" />
   <frame tileid="252" duration="240" />
   <frame tileid="253" duration="240" />
  </animation>
 </tile>
 <tile id="155">
  <animation>
   <frame tileid="155" duration="240" />
   <frame tileid="254" duration="240" />
   <frame tileid="255" duration="240" />
   <frame tileid="256" duration="240" />
  </animation>
 </tile>
 <tile id="156">
  <animation>
   <frame tileid="156" duration="240" />
   <frame tileid="257" duration="240" />
   <frame tileid="258" duration="240" />
   <frame tileid="259" duration="240" />
  </animation>
 </tile>
 <tile id="157">
  <animation>
   <frame tileid="157" duration="240" />
   <frame tileid="260" duration="240" />
   <frame tileid="261" duration="240" />
   <frame tileid="262" duration="240" />
  </animation>
 </tile>
 <tile id="158">
  <animation>
   <frame tileid="158" duration="240" />
   <frame tileid="263" duration="240" />
   <frame tileid="264" duration="240" />
   <frame tileid="265" duration="240" />
  </animation>
 </tile>
 <tile id="159">
  <animation>
   <frame tileid="159" duration="240" />
   <frame tileid="266" duration="240" />
   <frame tileid="267" duration="240" />
   <frame tileid="268" duration="240" />
  </animation>
 </tile>
 <tile id="160">
  <animation>
   <frame tileid="160" duration="240" />
   <frame tileid="269" duration="240" />
   <frame tileid="270" duration="240" />
   <frame tileid="271" duration="240" />
  </animation>
 </tile>
 <tile id="161">
  <animation>
   <frame tileid="161" duration="240" />
   <frame tileid="272" duration="240" />
   <frame tileid="273" duration="240" />
   <frame tileid="274" duration="240" />
  </animation>
 </tile>
 <tile id="162">
  <animation>
   <frame tileid="162" duration="240" />
   <frame tileid="275" duration="240" />
   <frame tileid="276" duration="240" />
   <frame tileid="277" duration="240" />
  </animation>
 </tile>
 <tile id="163">
  <animation>
   <frame tileid="163" duration="240" />
   <frame tileid="278" duration="240" />
   <frame tileid="279" duration="240" />
   <frame tileid="280" duration="240" />
  </animation>
 </tile>
 <tile id="164">
  <animation>
   <frame tileid="164" duration="240" />
   <frame tileid="281" duration="240" />
   <frame tileid="282" duration="240" />
   <frame tileid="283" duration="240" />
  </animation>
 </tile>
 <tile id="165">
  <animation>
   <frame tileid="165" duration="240" />
   <frame tileid="284" duration="240" />
   <frame tileid="285" duration="240" />
   <frame tileid="286" duration="240" />
  </animation>
 </tile>
 <tile id="166">
  <animation>
   <frame tileid="166" duration="240" />
   <frame tileid="287" duration="240" />
   <frame tileid="288" duration="240" />
   <frame tileid="289" duration="240" />
  </animation>
 </tile>
 <tile id="167">
  <animation>
   <frame tileid="167" duration="240" />
   <frame tileid="290" duration="240" />
   <frame tileid="291" duration="240" />
   <frame tileid="292" duration="240" />
  </animation>
 </tile>
 <tile id="168">
  <animation>
   <frame tileid="168" duration="240" />
   <frame tileid="293" duration="240" />
   <frame tileid="294" duration="240" />
   <frame tileid="295" duration="240" />
  </animation>
 </tile>
 <tile id="169">
  <animation>
   <frame tileid="169" duration="240" />
   <frame tileid="296" duration="240" />
   <frame tileid="297" duration="240" />
   <frame tileid="298" duration="240" />
  </animation>
 </tile>
 <tile id="170">
  <animation>
   <frame tileid="170" duration="240" />
   <frame tileid="299" duration="240" />
   <frame tileid="300" duration="240" />
   <frame tileid="301" duration="240" />
  </animation>
 </tile>
 <tile id="171">
  <animation>
   <frame tileid="171" duration="240" />
   <frame tileid="302" duration="240" />
   <frame tileid="303" duration="240" />
   <frame tileid="304" duration="240" />
  </animation>
 </tile>
 <tile id="172">
  <animation>
   <frame tileid="172" duration="240" />
   <frame tileid="305" duration="240" />
   <frame tileid="306" duration="240" />
   <frame tileid="307" duration="240" />
  </animation>
 </tile>
 <tile id="173">
  <animation>
   <frame tileid="173" duration="240" />
   <frame tileid="308" duration="240" />
   <frame tileid="309" duration="240" />
   <frame tileid="310" duration="240" />
  </animation>
 </tile>
 <tile id="174">
  <animation>
   <frame tileid="174" duration="240" />
   <frame tileid="311" duration="240" />
   <frame tileid="312" duration="240" />
   <frame tileid="313" duration="240" />
  </animation>
 </tile>
 <tile id="175">
  <animation>
   <frame tileid="175" duration="240" />
   <frame tileid="314" duration="240" />
   <frame tileid="315" duration="240" />
   <frame tileid="316" duration="240" />
  </animation>
 </tile>
 <tile id="176">
  <animation>
   <frame tileid="176" duration="240" />
   <frame tileid="317" duration="240" />
   <frame tileid="318" duration="240" />
   <frame tileid="319" duration="240" />
  </animation>
 </tile>
 <tile id="177">
  <animation>
   <frame tileid="177" duration="240" />
   <frame tileid="320" duration="240" />
   <frame tileid="321" duration="240" />
   <frame tileid="322" duration="240" />
  </animation>
 </tile>
 <tile id="178">
  <animation>
   <frame tileid="178" duration="240" />
   <frame tileid="323" duration="240" />
   <frame tileid="324" duration="240" />
   <frame tileid="325" duration="240" />
  </animation>
 </tile>
 <tile id="179">
  <animation>
   <frame tileid="179" duration="240" />
   <frame tileid="326" duration="240" />
   <frame tileid="327" duration="240" />
   <frame tileid="328" duration="240" />
  </animation>
 </tile>
 <tile id="180">
  <animation>
   <frame tileid="180" duration="240" />
   <frame tileid="329" duration="240" />
   <frame tileid="330" duration="240" />
   <frame tileid="331" duration="240" />
  </animation>
 </tile>
 <tile id="181">
  <animation>
   <frame tileid="181" duration="240" />
   <frame tileid="332" duration="240" />
   <frame tileid="333" duration="240" />
   <frame tileid="334" duration="240" />
  </animation>
 </tile>
 <tile id="182">
  <animation>
   <frame tileid="182" duration="240" />
   <frame tileid="335" duration="240" />
   <frame tileid="336" duration="240" />
   <frame tileid="337" duration="240" />
  </animation>
 </tile>
 <tile id="183">
  <animation>
   <frame tileid="183" duration="240" />
   <frame tileid="338" duration="240" />
   <frame tileid="339" duration="240" />
   <frame tileid="340" duration="240" />
  </animation>
 </tile>
 <tile id="184">
  <animation>
   <frame tileid="184" duration="240" />
   <frame tileid="341" duration="240" />
   <frame tileid="342" duration="240" />
   <frame tileid="343" duration="240" />
  </animation>
 </tile>
 <tile id="452">
  <animation>
   <frame tileid="452" duration="700" />
   <frame tileid="453" duration="700" />
  </animation>
 </tile>
 <tile id="454">
  <animation>
   <frame tileid="454" duration="600" />
   <frame tileid="455" duration="600" />
  </animation>
 </tile>
</tileset>
