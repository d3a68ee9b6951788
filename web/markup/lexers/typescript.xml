<lexer>
  <config>
    <name>TypeScript</name>
    <alias>ts</alias>
    <alias>tsx</alias>
    <alias>typescript</alias>
    <filename>*.ts</filename>
    <filename>*.tsx</filename>
    <filename>*.mts</filename>
    <filename>*.cts</filename>
    <mime_type>text/x-typescript</mime_type>
    <dot_all>true</dot_all>
    <ensure_nl>true</ensure_nl>
  </config>
  <rules>
    <state name="expression">
      <rule pattern="{">
        <token type="Punctuation" />
        <push state="expression" state="slashstartsregex" />
      </rule>
      <rule pattern="}">
        <token type="Punctuation" />
        <pop depth="1" />
      </rule>
      <rule>
        <include state="root" />
      </rule>
    </state>
    <state name="jsx">
      <rule pattern="(&lt;)(/?)(&gt;)">
        <bygroups>
          <token type="Punctuation" />
          <token type="Punctuation" />
          <token type="Punctuation" />
        </bygroups>
      </rule>
      <rule pattern="(?&lt;![\w$])&lt;(?=\s*(?:const\s+)?[\w$]+\s*(?:,|=(?!&gt;)|extends\s+[^\s=&gt;/]))">
        <token type="Operator" />
      </rule>
      <rule pattern="(?&lt;![\w$])(&lt;)([\w\.]+)">
        <bygroups>
          <token type="Punctuation" />
          <token type="NameTag" />
        </bygroups>
        <push state="tag" />
      </rule>
      <rule pattern="(&lt;)(/)([\w\.]*)(&gt;)">
        <bygroups>
          <token type="Punctuation" />
          <token type="Punctuation" />
          <token type="NameTag" />
          <token type="Punctuation" />
        </bygroups>
      </rule>
    </state>
    <state name="tag">
      <rule>
        <include state="jsx" />
      </rule>
      <rule pattern=",">
        <token type="Punctuation" />
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble" />
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle" />
      </rule>
      <rule pattern="`">
        <token type="LiteralStringBacktick" />
        <push state="interp" />
      </rule>
      <rule>
        <include state="commentsandwhitespace" />
      </rule>
      <rule pattern="\s+">
        <token type="Text" />
      </rule>
      <rule pattern="([\w$:-]+\s*)(=)(\s*)">
        <bygroups>
          <token type="NameAttribute" />
          <token type="Operator" />
          <token type="Text" />
        </bygroups>
        <push state="attr" />
      </rule>
      <rule pattern="[{}]+">
        <token type="Punctuation" />
      </rule>
      <rule pattern="[\w\.$:-]+">
        <token type="NameAttribute" />
      </rule>
      <rule pattern="(/?)(\s*)(&gt;)">
        <bygroups>
          <token type="Punctuation" />
          <token type="Text" />
          <token type="Punctuation" />
        </bygroups>
        <pop depth="1" />
      </rule>
    </state>
   <state name="comment">
      <rule pattern="[^-]+">
        <token type="Comment" />
      </rule>
      <rule pattern="--&gt;">
        <token type="Comment" />
        <pop depth="1" />
      </rule>
      <rule pattern="-">
        <token type="Comment" />
      </rule>
    </state>
    <state name="commentsandwhitespace">
      <rule pattern="\s+">
        <token type="Text" />
      </rule>
      <rule pattern="&lt;!--">
        <token type="Comment" />
        <push state="comment" />
      </rule>
      <rule pattern="//.*?\n">
        <token type="CommentSingle" />
      </rule>
      <rule pattern="/\*.*?\*/">
        <token type="CommentMultiline" />
      </rule>
    </state>
    <state name="badregex">
      <rule pattern="\n">
        <token type="Text" />
        <pop depth="1" />
      </rule>
    </state>
    <state name="interp">
      <rule pattern="`">
        <token type="LiteralStringBacktick" />
        <pop depth="1" />
      </rule>
      <rule pattern="\\\\">
        <token type="LiteralStringBacktick" />
      </rule>
      <rule pattern="\\`">
        <token type="LiteralStringBacktick" />
      </rule>
      <rule pattern="\\[^`\\]">
        <token type="LiteralStringBacktick" />
      </rule>
      <rule pattern="\$\{">
        <token type="LiteralStringInterpol" />
        <push state="interp-inside" />
      </rule>
      <rule pattern="\$">
        <token type="LiteralStringBacktick" />
      </rule>
      <rule pattern="[^`\\$]+">
        <token type="LiteralStringBacktick" />
      </rule>
    </state>
    <state name="attr">
      <rule pattern="{">
        <token type="Punctuation" />
        <push state="expression" />
      </rule>
      <rule pattern="&#34;.*?&#34;">
        <token type="LiteralString" />
        <pop depth="1" />
      </rule>
      <rule pattern="&#39;.*?&#39;">
        <token type="LiteralString" />
        <pop depth="1" />
      </rule>
      <rule>
        <pop depth="1" />
      </rule>
    </state>
    <state name="interp-inside">
      <rule pattern="\{">
        <token type="Punctuation" />
        <push state="expression" state="slashstartsregex" />
      </rule>
      <rule pattern="\}">
        <token type="LiteralStringInterpol" />
        <pop depth="1" />
      </rule>
      <rule>
        <include state="root" />
      </rule>
    </state>
    <state name="slashstartsregex">
      <rule>
        <include state="commentsandwhitespace" />
      </rule>
      <rule pattern="/(\\.|[^[/\\\n]|\[(\\.|[^\]\\\n])*])+/([dgimsuvy]+\b|\B)">
        <token type="LiteralStringRegex" />
        <pop depth="1" />
      </rule>
      <rule pattern="(?=/)">
        <token type="Text" />
        <push state="badregex" />
      </rule>
      <rule>
        <pop depth="1" />
      </rule>
    </state>
    <state name="root">
      <rule>
        <include state="jsx" />
      </rule>
      <rule pattern="^(?=\s|/|&lt;!--)">
        <token type="Text" />
        <push state="slashstartsregex" />
      </rule>
      <rule>
        <include state="commentsandwhitespace" />
      </rule>
      <rule pattern="\+\+|--|~|&amp;&amp;|\?|:|\|\||\\(?=\n)|(&lt;&lt;|&gt;&gt;&gt;?|==?|!=?|[-&lt;&gt;+*%&amp;|^/])=?">
        <token type="Operator" />
        <push state="slashstartsregex" />
      </rule>
      <rule pattern="[{(\[;,]">
        <token type="Punctuation" />
        <push state="slashstartsregex" />
      </rule>
      <rule pattern="\.[0-9](?:_?[0-9])*(?:[eE][+\-]?[0-9](?:_?[0-9])*)?">
        <token type="LiteralNumberFloat" />
      </rule>
      <rule pattern="[})\].]">
        <token type="Punctuation" />
      </rule>
      <rule
        pattern="(for|in|of|while|do|break|return|yield|continue|switch|case|default|if|else|throw|try|catch|finally|new|delete|typeof|instanceof|keyof|asserts|is|infer|await|void|this)\b"
      >
        <token type="Keyword" />
        <push state="slashstartsregex" />
      </rule>
      <rule words="var let with function" suffix="\b">
        <token type="KeywordDeclaration" />
        <push state="slashstartsregex" />
      </rule>
      <rule pattern="type(?=\s*\??\s*:)">
        <token type="NameOther" />
      </rule>
      <rule
        pattern="(abstract|accessor|async|boolean|class|const|debugger|enum|export|extends|from|get|global|goto|implements|import|interface|namespace|package|private|protected|public|readonly|require|set|static|super|type|using)\b"
      >
        <token type="KeywordReserved" />
      </rule>
      <rule words="true false null NaN Infinity undefined" suffix="\b">
        <token type="KeywordConstant" />
      </rule>
      <rule
        pattern="(Array|Boolean|Date|Error|Function|Math|Number|Object|Packages|RegExp|String|decodeURI|decodeURIComponent|encodeURI|encodeURIComponent|eval|isFinite|isNaN|parseFloat|parseInt|document|this|window)\b"
      >
        <token type="NameBuiltin" />
      </rule>
      <rule pattern="\b(module)(\s+)(&quot;[\w\./@]+&quot;)(\s+)">
        <bygroups>
          <token type="KeywordReserved" />
          <token type="Text" />
          <token type="NameOther" />
          <token type="Text" />
        </bygroups>
        <push state="slashstartsregex" />
      </rule>
      <rule words="string bool number any never object symbol unique unknown bigint" prefix="\b" suffix="\b">
        <token type="KeywordType" />
      </rule>
      <rule words="constructor declare interface as satisfies" prefix="\b" suffix="\b">
        <token type="KeywordReserved" />
      </rule>
      <rule pattern="(super)(\s*)(\([\w,?.$\s]+\s*\))">
        <bygroups>
          <token type="KeywordReserved" />
          <token type="TextWhitespace" />
          <token type="Text" />
        </bygroups>
        <push state="slashstartsregex" />
      </rule>
      <rule pattern="([a-zA-Z_?.$][\w?.$]*)\(\) \{">
        <token type="NameOther" />
        <push state="slashstartsregex" />
      </rule>
      <rule pattern="([\w?.$][\w?.$]*)(\s*:\s*)([\w?.$][\w?.$]*)">
        <bygroups>
          <token type="NameOther" />
          <token type="Text" />
          <token type="KeywordType" />
        </bygroups>
      </rule>
      <rule pattern="[$_\p{L}]\w*">
        <token type="NameOther" />
      </rule>
      <rule pattern="\d+(\.\d*([eE][+\-]?\d+)?|[eE][+\-]?\d+)">
        <token type="LiteralNumberFloat" />
      </rule>
      <rule pattern="0[bB][01](?:_?[01])*n?">
        <token type="LiteralNumberBin" />
      </rule>
      <rule pattern="0[oO][0-7](?:_?[0-7])*n?">
        <token type="LiteralNumberOct" />
      </rule>
      <rule pattern="0[xX][0-9a-fA-F](?:_?[0-9a-fA-F])*n?">
        <token type="LiteralNumberHex" />
      </rule>
      <rule pattern="[0-9][0-9_]*n?">
        <token type="LiteralNumberInteger" />
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble" />
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle" />
      </rule>
      <rule pattern="`">
        <token type="LiteralStringBacktick" />
        <push state="interp" />
      </rule>
      <rule pattern="@\w+">
        <token type="KeywordDeclaration" />
      </rule>
      <rule pattern="#(?:[$_]|[\p{L}\p{Nl}\p{Other_ID_Start}-[\p{Pattern_Syntax}]])(?:\$|[\w\p{Nl}\p{Mc}\p{Other_ID_Start}\p{Other_ID_Continue}\u30fb\uff65-[\p{Pattern_Syntax}]])*">
        <token type="Name" />
      </rule>
    </state>
  </rules>
</lexer>
