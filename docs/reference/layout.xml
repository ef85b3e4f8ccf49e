<!-- Doxygen's pages, with what a thing is for ahead of the list of its members. -->
<doxygenlayout version="1.0">
  <navindex>
    <tab type="mainpage" title="Overview"/>
    <tab type="modules" title="Topics" intro="Each topic is a folder of include/nnc."/>
    <tab type="concepts" intro="What a type of your own needs, to go where ours do."/>
    <tab type="classindex" title="Types"/>
    <tab type="namespacemembers" title="Functions and constants" intro=" "/>
  </navindex>
  <class>
    <includes visible="yes"/>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedclasses visible="yes"/>
      <publictypes/>
      <publicattributes title="Fields"/>
      <publicstaticattributes title="Constants"/>
      <publicmethods title="Functions"/>
      <publicstaticmethods title="Static functions"/>
    </memberdecl>
    <memberdef><typedefs/><enums/><variables/><constructors/><functions/></memberdef>
  </class>
  <concept>
    <includes visible="yes"/>
    <detaileddescription title="Description"/>
    <definition visible="yes"/>
  </concept>
  <group>
    <detaileddescription title="Description"/>
    <memberdecl>
      <nestedgroups visible="yes" title="Topics"/>
      <concepts visible="yes"/>
      <classes visible="yes" title="Types"/>
      <typedefs title="Aliases"/>
      <enums/>
      <functions/>
      <variables title="Constants"/>
    </memberdecl>
    <memberdef><typedefs/><enums/><functions/><variables/></memberdef>
  </group>
</doxygenlayout>
