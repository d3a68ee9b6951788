<lexer>
  <config>
    <name>Go</name>
    <alias>go</alias>
    <alias>golang</alias>
    <filename>*.go</filename>
    <mime_type>text/x-gosrc</mime_type>
    <analyse first="true">
      <regex pattern="\A(?=[\s\S]*fmt\.)(?=[\s\S]*package )" score="0.5"/>
      <regex pattern="package " score="0.1"/>
    </analyse>
  </config>
  <rules>
    <state name="root">
      <rule pattern="\n">
        <token type="TextWhitespace"/>
      </rule>
      <rule pattern="\s+">
        <token type="TextWhitespace"/>
      </rule>
      <rule pattern="//[^\s\n\r][^\n\r]*">
        <token type="CommentPreproc"/>
      </rule>
      <rule pattern="//[^\n\r]*">
        <token type="CommentSingle"/>
      </rule>
      <rule pattern="/(\\\n)?[*](.|\n)*?[*](\\\n)?/">
        <token type="CommentMultiline"/>
      </rule>
      <rule pattern="(import|package)\b">
        <token type="KeywordNamespace"/>
      </rule>
      <rule pattern="(var|func|struct|map|chan|type|interface|const)\b">
        <token type="KeywordDeclaration"/>
      </rule>
      <rule words="break default select case defer go else goto switch fallthrough if range continue for return" suffix="\b">
        <token type="Keyword"/>
      </rule>
      <rule pattern="(true|false|iota|nil)\b">
        <token type="KeywordConstant"/>
      </rule>
      <rule words="uint uint8 uint16 uint32 uint64 int int8 int16 int32 int64 float float32 float64 complex64 complex128 byte rune string bool error uintptr print println panic recover close complex real imag len cap append copy delete new make clear min max" suffix="\b(?=\s*\()">
        <token type="NameBuiltin"/>
      </rule>
      <rule words="uint uint8 uint16 uint32 uint64 int int8 int16 int32 int64 float float32 float64 complex64 complex128 byte rune string bool error uintptr any" suffix="\b">
        <token type="KeywordType"/>
      </rule>
      <rule pattern="0[bB][01_]+i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="0[oO][0-7_]+i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="0[xX][0-9a-fA-F_]*\.?[0-9a-fA-F_]*[pP][+\-]?[0-9_]+i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="0[xX][0-9a-fA-F_]+i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="\d[\d_]*i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="\d[\d_]*\.[\d_]*([Ee][-+]?\d[\d_]*)?i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="\.\d[\d_]*([Ee][-+]?\d[\d_]*)?i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="\d[\d_]*[Ee][-+]?\d[\d_]*i">
        <token type="LiteralNumber"/>
      </rule>
      <rule pattern="\d[\d_]*(\.[\d_]*([eE][+\-]?\d[\d_]*)?|[eE][+\-]?\d[\d_]*)">
        <token type="LiteralNumberFloat"/>
      </rule>
      <rule pattern="\.\d[\d_]*([eE][+\-]?\d[\d_]*)?">
        <token type="LiteralNumberFloat"/>
      </rule>
      <rule pattern="0[xX][0-9a-fA-F_]*\.?[0-9a-fA-F_]*[pP][+\-]?[0-9_]+">
        <token type="LiteralNumberFloat"/>
      </rule>
      <rule pattern="0[oO]?[0-7_]+">
        <token type="LiteralNumberOct"/>
      </rule>
      <rule pattern="0[xX][0-9a-fA-F_]+">
        <token type="LiteralNumberHex"/>
      </rule>
      <rule pattern="0[bB][01_]+">
        <token type="LiteralNumberBin"/>
      </rule>
      <rule pattern="(0|[1-9][0-9_]*)">
        <token type="LiteralNumberInteger"/>
      </rule>
      <rule pattern="&#39;(\\[&#39;&#34;\\abfnrtv]|\\x[0-9a-fA-F]{2}|\\[0-7]{1,3}|\\u[0-9a-fA-F]{4}|\\U[0-9a-fA-F]{8}|[^\\])&#39;">
        <token type="LiteralStringChar"/>
      </rule>
      <rule pattern="(`)([^`]*)(`)">
        <bygroups>
          <token type="LiteralString"/>
          <using lexer="Go Template">
            <remap from="Other" to="LiteralString"/>
          </using>
          <token type="LiteralString"/>
        </bygroups>
      </rule>
      <rule pattern="&#34;(\\[^\n]|[^\\&#34;\n])*&#34;">
        <token type="LiteralString"/>
      </rule>
      <rule pattern="(&lt;&lt;=|&gt;&gt;=|&lt;&lt;|&gt;&gt;|&lt;=|&gt;=|&amp;\^=|&amp;\^|\+=|-=|\*=|/=|%=|&amp;=|\|=|\^=|&amp;&amp;|\|\||&lt;-|\+\+|--|==|!=|:=|=|\.\.\.|[+\-*/%&amp;])">
        <token type="Operator"/>
      </rule>
      <rule pattern="([_\p{L}]\w*)(\s*)(\()">
        <bygroups>
          <token type="NameFunction"/>
          <usingself state="root"/>
          <token type="Punctuation"/>
        </bygroups>
      </rule>
      <rule pattern="[|^&lt;&gt;=!()\[\]{}.,;:~]">
        <token type="Punctuation"/>
      </rule>
      <rule pattern="[^\W\d]\w*">
        <token type="NameOther"/>
      </rule>
    </state>
  </rules>
</lexer>
