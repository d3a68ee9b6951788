<lexer>
  <config>
    <name>CSS</name>
    <alias>css</alias>
    <filename>*.css</filename>
    <mime_type>text/css</mime_type>
  </config>
  <rules>
    <state name="numeric-end">
      <rule words="vmin grad vmax turn dppx dpcm kHz dpi rad rem deg vw vh ch px mm cm in pt pc Hz ex em ms q s" suffix="\b">
        <token type="KeywordType"/>
      </rule>
      <rule pattern="%">
        <token type="KeywordType"/>
      </rule>
      <rule>
        <pop depth="1"/>
      </rule>
    </state>
    <state name="atrule">
      <rule pattern="\{">
        <token type="Punctuation"/>
        <push state="#pop" state="content"/>
      </rule>
      <rule pattern=";">
        <token type="Punctuation"/>
        <pop depth="1"/>
      </rule>
      <rule>
        <include state="basics"/>
      </rule>
    </state>
    <state name="selector">
      <rule pattern="\{">
        <token type="Punctuation"/>
        <push state="#pop" state="content"/>
      </rule>
      <rule>
        <include state="basics"/>
      </rule>
    </state>
    <state name="common-values">
      <rule pattern="\s+">
        <token type="Text"/>
      </rule>
      <rule words="-webkit- -khtml- prince- -atsc- -moz- -rim- -wap- -ms- -xv- mso- -ah- -hp- -ro- -tc- -o-">
        <token type="KeywordPseudo"/>
      </rule>
      <rule>
        <include state="urls"/>
      </rule>
      <rule pattern="(attr|blackness|blend|blenda|blur|brightness|calc|circle|color-mod|contrast|counter|cubic-bezier|device-cmyk|drop-shadow|ellipse|gray|grayscale|hsl|hsla|hue|hue-rotate|hwb|image|inset|invert|lightness|linear-gradient|matrix|matrix3d|opacity|perspective|polygon|radial-gradient|rect|repeating-linear-gradient|repeating-radial-gradient|rgb|rgba|rotate|rotate3d|rotateX|rotateY|rotateZ|saturate|saturation|scale|scale3d|scaleX|scaleY|scaleZ|sepia|shade|skewX|skewY|steps|tint|toggle|translate|translate3d|translateX|translateY|translateZ|whiteness)(\()">
        <bygroups>
          <token type="NameBuiltin"/>
          <token type="Punctuation"/>
        </bygroups>
        <push state="function-start"/>
      </rule>
      <rule pattern="([a-zA-Z_][\w-]+)(\()">
        <bygroups>
          <token type="NameFunction"/>
          <token type="Punctuation"/>
        </bygroups>
        <push state="function-start"/>
      </rule>
      <rule pattern="(use-glyph-orientation|decimal-leading-zero|ruby-base-container|ruby-text-container|table-column-group|table-header-group|geometricPrecision|table-footer-group|optimizeLegibility|alternate-reverse|repeat no-repeat|table-row-group|all-petite-caps|ultra-condensed|extra-condensed|box-decoration|sideways-right|extra-expanded|no-close-quote|all-small-caps|semi-condensed|ultra-expanded|column-reverse|space-between|semi-expanded|table-caption|no-open-quote|sideways-left|double-circle|vertical-text|optimizeSpeed|weight style|currentColor|titling-caps|match-parent|table-column|line-through|inline-block|inline-table|wrap-reverse|avoid-column|manipulation|space-around|context-menu|lower-alpha|row-reverse|not-allowed|content-box|ease-in-out|close-quote|lower-latin|crisp-edges|lower-roman|lower-greek|upper-alpha|upper-latin|upper-roman|nwse-resize|nesw-resize|preserve-3d|inline-flex|petite-caps|color-dodge|descendants|padding-box|capitalize|small-caps|difference|inter-word|step-start|all-scroll|stroke-box|soft-light|margin-box|open-quote|table-cell|row-resize|border-box|hard-light|break-word|color-burn|luminosity|full-width|col-resize|from-image|avoid-page|scale-down|saturation|sans-serif|flex-start|distribute|horizontal|alternate|ruby-text|force-end|list-item|se-resize|mandatory|exclusion|ns-resize|underline|ruby-base|ew-resize|condensed|container|uppercase|no-repeat|nw-resize|table-row|backwards|crosshair|proximity|sw-resize|lowercase|allow-end|each-line|monospace|pixelated|ne-resize|luminance|pan-right|ellipsis|pan-down|pan-left|overline|multiply|progress|relative|infinite|repeat-x|repeat-y|georgian|forwards|flex-end|s-resize|fill-box|expanded|separate|ease-out|sideways|e-resize|step-end|n-resize|collapse|triangle|baseline|view-box|w-resize|armenian|absolute|xx-large|xx-small|vertical|zoom-out|contain|ease-in|running|no-drop|zoom-in|unicase|hanging|smaller|x-large|overlay|compact|lighter|lighten|objects|oblique|x-small|reverse|stretch|upright|cursive|inherit|initial|outside|pointer|decimal|default|justify|visible|balance|isolate|fantasy|paused|static|pan-up|invert|inside|italic|weight|inline|hidden|outset|larger|repeat|always|spaces|sticky|circle|digits|linear|column|smooth|nowrap|bolder|normal|sesame|dashed|groove|darken|bottom|run-in|manual|dotted|double|medium|filled|screen|scroll|center|strict|square|edges|serif|start|thick|first|clone|fixed|slice|small|under|unset|block|color|round|solid|space|right|ridge|blink|below|pan-y|avoid|large|cover|inset|alpha|local|alias|style|loose|table|mixed|pan-x|page|ruby|disc|none|snap|ease|text|show|thin|clip|left|open|wrap|fill|cell|flat|flex|flip|last|both|help|bold|over|hide|wait|icon|move|auto|copy|wavy|top|ltr|row|rtl|end|hue|dot|off|all|ink|to|on)\b">
        <token type="KeywordConstant"/>
      </rule>
      <rule words="cjk-ideographic katakana-iroha hiragana-iroha small-caption bidi-override center-right center-left text-bottom message-box continuous status-bar right-side rightwards spell-out left-side landscape far-right leftwards narrower portrait katakana far-left text-top pre-wrap hiragana pre-line silent x-high faster higher middle x-soft behind x-fast hebrew slower x-loud super above lower wider level aural embed x-low cross crop fast once high slow soft loud yes pre low mix" suffix="\b">
        <token type="KeywordConstant"/>
      </rule>
      <rule words="lightgoldenrodyellow mediumspringgreen mediumaquamarine mediumslateblue mediumturquoise mediumvioletred lightsteelblue cornflowerblue lightslategray blanchedalmond mediumseagreen lightslategrey darkolivegreen darkgoldenrod darkslateblue lightseagreen rebeccapurple darkslategrey darkslategray palegoldenrod paleturquoise palevioletred darkturquoise lavenderblush antiquewhite mediumorchid lightskyblue mediumpurple midnightblue darkseagreen lemonchiffon springgreen yellowgreen greenyellow navajowhite darkmagenta lightyellow transparent lightsalmon forestgreen saddlebrown deepskyblue floralwhite dodgerblue ghostwhite lightcoral sandybrown darkviolet papayawhip mediumblue chartreuse lightgreen whitesmoke aquamarine darkorange darksalmon powderblue darkorchid blueviolet indianred mintcream mistyrose olivedrab goldenrod orangered lawngreen gainsboro lightblue firebrick lightcyan peachpuff lightgray darkkhaki lightgrey darkgreen rosybrown royalblue slateblue chocolate cadetblue burlywood slategray slategrey limegreen steelblue turquoise palegreen lightpink aliceblue moccasin darkgrey darkblue seagreen lavender cornsilk deeppink seashell darkgray honeydew darkcyan dimgrey magenta crimson darkred hotpink skyblue oldlace dimgray fuchsia thistle orchid indigo orange tomato violet salmon yellow silver purple bisque sienna maroon black linen azure white wheat khaki green olive ivory coral brown beige snow blue navy aqua teal gray gold grey lime peru cyan pink plum tan red" suffix="\b">
        <token type="KeywordConstant"/>
      </rule>
    </state>
    <state name="root">
      <rule>
        <include state="basics"/>
      </rule>
    </state>
    <state name="numeric-values">
      <rule pattern="\#[a-zA-Z0-9]{1,6}">
        <token type="LiteralNumberHex"/>
      </rule>
      <rule pattern="[+\-]?[0-9]*[.][0-9]+">
        <token type="LiteralNumberFloat"/>
        <push state="numeric-end"/>
      </rule>
      <rule pattern="[+\-]?[0-9]+">
        <token type="LiteralNumberInteger"/>
        <push state="numeric-end"/>
      </rule>
    </state>
    <state name="atparenthesis">
      <rule>
        <include state="common-values"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
      <rule>
        <include state="numeric-values"/>
      </rule>
      <rule pattern="[*+/-]">
        <token type="Operator"/>
      </rule>
      <rule pattern="[,]">
        <token type="Punctuation"/>
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble"/>
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle"/>
      </rule>
      <rule pattern="[a-zA-Z_-]\w*">
        <token type="Name"/>
      </rule>
      <rule pattern="\(">
        <token type="Punctuation"/>
        <push state="atparenthesis"/>
      </rule>
      <rule pattern="\)">
        <token type="Punctuation"/>
        <pop depth="1"/>
      </rule>
    </state>
    <state name="basics">
      <rule pattern="\s+">
        <token type="Text"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
      <rule pattern="\{">
        <token type="Punctuation"/>
        <push state="content"/>
      </rule>
      <rule pattern="(\:{1,2})([\w-]+)">
        <bygroups>
          <token type="Punctuation"/>
          <token type="NameDecorator"/>
        </bygroups>
      </rule>
      <rule pattern="(\.)([\w-]+)">
        <bygroups>
          <token type="Punctuation"/>
          <token type="NameClass"/>
        </bygroups>
      </rule>
      <rule pattern="(\#)([\w-]+)">
        <bygroups>
          <token type="Punctuation"/>
          <token type="NameNamespace"/>
        </bygroups>
      </rule>
      <rule pattern="(@)([\w-]+)">
        <bygroups>
          <token type="Punctuation"/>
          <token type="Keyword"/>
        </bygroups>
        <push state="atrule"/>
      </rule>
      <rule pattern="[\w-]+">
        <token type="NameTag"/>
      </rule>
      <rule pattern="[~^*!%&amp;$\[\]()&lt;&gt;|+=@:;,./?-]">
        <token type="Operator"/>
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble"/>
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle"/>
      </rule>
    </state>
    <state name="content">
      <rule pattern="\s+">
        <token type="Text"/>
      </rule>
      <rule pattern="\}">
        <token type="Punctuation"/>
        <pop depth="1"/>
      </rule>
      <rule pattern=";">
        <token type="Punctuation"/>
      </rule>
      <rule pattern="(@)([\w-]+)">
        <bygroups>
          <token type="Punctuation"/>
          <token type="Keyword"/>
        </bygroups>
        <push state="atrule"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
      <rule pattern="(?!--)(?=(?&gt;[^;{}&#34;&#39;]+|&#34;(?:\\.|[^&#34;\\])*&#34;|&#39;(?:\\.|[^&#39;\\])*&#39;)*\{)">
        <push state="selector"/>
      </rule>
      <rule words="-webkit- -khtml- prince- -atsc- -moz- -rim- -wap- -ms- -xv- mso- -ah- -hp- -ro- -tc- -o-">
        <token type="KeywordPseudo"/>
      </rule>
      <rule pattern="(align-content|align-items|align-self|alignment-baseline|all|anchor-name|anchor-scope|animation|animation-composition|animation-delay|animation-direction|animation-duration|animation-fill-mode|animation-iteration-count|animation-name|animation-play-state|animation-range|animation-range-end|animation-range-start|animation-timeline|animation-timing-function|appearance|aspect-ratio|azimuth|backface-visibility|background|background-attachment|background-blend-mode|background-clip|background-color|background-image|background-origin|background-position|background-repeat|background-size|baseline-shift|baseline-source|block-size|bookmark-label|bookmark-level|bookmark-state|border|border-block|border-block-color|border-block-end|border-block-end-color|border-block-end-radius|border-block-end-style|border-block-end-width|border-block-start|border-block-start-color|border-block-start-radius|border-block-start-style|border-block-start-width|border-bottom|border-bottom-color|border-bottom-left-radius|border-bottom-right-radius|border-bottom-style|border-bottom-width|border-boundary|border-clip|border-clip-bottom|border-clip-left|border-clip-right|border-clip-top|border-collapse|border-color|border-end-end-radius|border-end-start-radius|border-image|border-image-outset|border-image-repeat|border-image-slice|border-image-source|border-image-width|border-inline|border-inline-color|border-inline-end|border-inline-end-color|border-inline-end-radius|border-inline-end-style|border-inline-end-width|border-inline-start|border-inline-start-color|border-inline-start-radius|border-inline-start-style|border-inline-start-width|border-inline-style|border-inline-width|border-left|border-left-color|border-left-radius|border-left-style|border-left-width|border-limit|border-radius|border-right|border-right-color|border-right-style|border-right-width|border-shape|border-spacing|border-start-end-radius|border-start-start-radius|border-style|border-top|border-top-color|border-top-left-radius|border-top-radius|border-top-right-radius|border-top-style|border-top-width|border-width|bottom|box-decoration-break|box-shadow|box-shadow-blur|box-shadow-color|box-shadow-offset|box-shadow-position|box-shadow-spread|box-sizing|box-snap|break-after|break-before|break-inside|caption-side|caret|caret-color|caret-shape|chains|clear|clip|clip-path|clip-rule|color|color-adjust|color-interpolation-filters|color-scheme|column-count|column-fill|column-gap|column-rule|column-rule-color|column-rule-outset|column-rule-style|column-rule-width|column-span|column-width|columns|contain|contain-intrinsic-block-size|contain-intrinsic-height|contain-intrinsic-inline-size|contain-intrinsic-size|contain-intrinsic-width|container|container-name|container-type|content|content-visibility|corner-block-end-shape|corner-block-start-shape|corner-bottom-left-shape|corner-bottom-right-shape|corner-bottom-shape|corner-end-end-shape|corner-end-start-shape|corner-inline-end-shape|corner-inline-start-shape|corner-left-shape|corner-right-shape|corner-shape|corner-start-end-shape|corner-start-start-shape|corner-top-left-shape|corner-top-right-shape|corner-top-shape|continue|counter-increment|counter-reset|counter-set|cue|cue-after|cue-before|cursor|direction|display|dominant-baseline|dynamic-range-limit|elevation|empty-cells|fill|fill-break|fill-color|fill-image|fill-opacity|fill-origin|fill-position|fill-repeat|fill-rule|fill-size|filter|flex|flex-basis|flex-direction|flex-flow|flex-grow|flex-shrink|flex-wrap|float|float-defer|float-offset|float-reference|flood-color|flood-opacity|flow|flow-from|flow-into|font|font-family|font-feature-settings|font-kerning|font-language-override|font-optical-sizing|font-palette|font-size|font-size-adjust|font-stretch|font-style|font-synthesis|font-synthesis-position|font-synthesis-small-caps|font-synthesis-style|font-synthesis-weight|font-variant|font-variant-alternates|font-variant-caps|font-variant-east-asian|font-variant-emoji|font-variant-ligatures|font-variant-numeric|font-variant-position|font-variation-settings|font-weight|font-width|footnote-display|footnote-policy|forced-color-adjust|gap|glyph-orientation-vertical|grid|grid-area|grid-auto-columns|grid-auto-flow|grid-auto-rows|grid-column|grid-column-end|grid-column-start|grid-row|grid-row-end|grid-row-start|grid-template|grid-template-areas|grid-template-columns|grid-template-rows|hanging-punctuation|height|hyphenate-character|hyphenate-limit-chars|hyphenate-limit-last|hyphenate-limit-lines|hyphenate-limit-zone|hyphens|image-orientation|image-rendering|image-resolution|initial-letter|initial-letter-align|initial-letter-wrap|inline-size|inline-sizing|inset|inset-block|inset-block-end|inset-block-start|inset-inline|inset-inline-end|inset-inline-start|isolation|justify-content|justify-items|justify-self|left|letter-spacing|lighting-color|line-break|line-clamp|line-height|list-style|list-style-image|list-style-position|list-style-type|margin|margin-block|margin-block-end|margin-block-start|margin-bottom|margin-inline|margin-inline-end|margin-inline-start|margin-left|margin-right|margin-top|marker|marker-end|marker-mid|marker-side|marker-start|mask|mask-border|mask-border-mode|mask-border-outset|mask-border-repeat|mask-border-slice|mask-border-source|mask-border-width|mask-clip|mask-composite|mask-image|mask-mode|mask-origin|mask-position|mask-repeat|mask-size|mask-type|max-block-size|max-height|max-inline-size|max-width|min-block-size|min-height|min-inline-size|min-width|mix-blend-mode|object-fit|object-position|offset|offset-anchor|offset-distance|offset-path|offset-position|offset-rotate|opacity|order|orphans|outline|outline-color|outline-offset|outline-style|outline-width|overflow|overflow-anchor|overflow-block|overflow-clip-margin|overflow-inline|overflow-wrap|overflow-x|overflow-y|overscroll-behavior|overscroll-behavior-block|overscroll-behavior-inline|overscroll-behavior-x|overscroll-behavior-y|padding|padding-block|padding-block-end|padding-block-start|padding-inline|padding-inline-end|padding-inline-start|padding-bottom|padding-left|padding-right|padding-top|page|page-break-after|page-break-before|page-break-inside|pause|pause-after|pause-before|perspective|perspective-origin|pitch|pitch-range|place-content|place-items|place-self|play-during|position|position-anchor|position-area|position-try|position-try-fallbacks|position-try-order|position-visibility|print-color-adjust|quotes|resize|rest|rest-after|rest-before|richness|right|rotate|row-gap|ruby-align|ruby-merge|ruby-overhang|ruby-position|running|scale|scroll-behavior|scroll-margin|scroll-margin-block|scroll-margin-block-end|scroll-margin-block-start|scroll-margin-bottom|scroll-margin-inline|scroll-margin-inline-end|scroll-margin-inline-start|scroll-margin-left|scroll-margin-right|scroll-margin-top|scroll-padding|scroll-padding-block|scroll-padding-block-end|scroll-padding-block-start|scroll-padding-bottom|scroll-padding-inline|scroll-padding-inline-end|scroll-padding-inline-start|scroll-padding-left|scroll-padding-right|scroll-padding-top|scroll-snap-align|scroll-snap-stop|scroll-snap-type|scroll-timeline|scroll-timeline-axis|scroll-timeline-name|scrollbar-color|scrollbar-gutter|scrollbar-width|shape-image-threshold|shape-margin|shape-outside|shape-rendering|speak|speak-as|speak-header|speak-numeral|speak-punctuation|speech-rate|stress|string-set|tab-size|table-layout|text-align|text-align-last|text-anchor|text-box|text-box-edge|text-box-trim|text-combine-upright|text-decoration|text-decoration-color|text-decoration-line|text-decoration-skip|text-decoration-skip-ink|text-decoration-style|text-decoration-thickness|text-emphasis|text-emphasis-color|text-emphasis-position|text-emphasis-style|text-indent|text-justify|text-orientation|text-overflow|text-shadow|text-spacing-trim|text-transform|text-underline-offset|text-underline-position|text-wrap|text-wrap-mode|text-wrap-style|timeline-scope|top|transform|transform-box|transform-origin|transform-style|transition|transition-behavior|transition-delay|transition-duration|transition-property|transition-timing-function|translate|unicode-bidi|user-select|vertical-align|view-timeline|view-timeline-axis|view-timeline-inset|view-timeline-name|view-transition-class|view-transition-name|visibility|voice-balance|voice-duration|voice-family|voice-pitch|voice-range|voice-rate|voice-stress|voice-volume|volume|white-space|white-space-collapse|widows|width|will-change|word-break|word-spacing|word-wrap|wrap-after|wrap-before|wrap-flow|wrap-inside|wrap-through|writing-mode|z-index)(\s*)(\:)">
        <bygroups>
          <token type="Keyword"/>
          <token type="Text"/>
          <token type="Punctuation"/>
        </bygroups>
        <push state="value-start"/>
      </rule>
      <rule pattern="(--[a-zA-Z_][\w-]*)(\s*)(\:)">
        <bygroups>
          <token type="NameVariable"/>
          <token type="Text"/>
          <token type="Punctuation"/>
        </bygroups>
        <push state="value-start"/>
      </rule>
      <rule pattern="([a-zA-Z_][\w-]*)(\s*)(\:)">
        <bygroups>
          <token type="Name"/>
          <token type="Text"/>
          <token type="Punctuation"/>
        </bygroups>
        <push state="value-start"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
    </state>
    <state name="value-start">
      <rule>
        <include state="common-values"/>
      </rule>
      <rule words="color-interpolation-filters glyph-orientation-vertical border-bottom-right-radius transition-timing-function animation-iteration-count animation-timing-function border-bottom-left-radius font-variant-east-asian font-variant-alternates border-top-right-radius text-underline-position scroll-snap-destination font-language-override text-emphasis-position border-top-left-radius font-variant-ligatures scroll-snap-coordinate hyphenate-limit-lines background-attachment font-feature-settings grid-template-columns text-decoration-style font-variant-position hyphenate-limit-chars text-decoration-color shape-image-threshold background-blend-mode hyphenate-limit-zone initial-letter-align text-combine-upright hyphenate-limit-last text-decoration-line box-decoration-break text-decoration-skip animation-play-state scroll-snap-points-y font-variant-numeric scroll-snap-points-x animation-direction border-bottom-width hanging-punctuation border-bottom-color border-image-outset border-image-repeat list-style-position border-image-source initial-letter-wrap text-space-collapse background-position hyphenate-character grid-template-areas backface-visibility text-emphasis-style transition-duration animation-fill-mode transition-property text-emphasis-color border-bottom-style border-image-slice mask-border-outset border-right-width border-right-style perspective-origin alignment-baseline border-right-color presentation-level grid-template-rows animation-duration mask-border-source mask-border-repeat border-image-width column-rule-color speak-punctuation dominant-baseline marquee-direction column-rule-width mask-border-slice border-left-color mask-border-width grid-auto-columns counter-increment border-left-style grid-column-start image-orientation background-repeat font-variant-caps page-break-inside page-break-before background-origin column-rule-style border-left-width list-style-image page-break-after transform-origin border-top-color border-top-style border-top-width footnote-display background-color image-resolution background-image transition-delay text-orientation font-size-adjust mask-border-mode scroll-snap-type animation-delay text-align-last grid-column-end list-style-type text-space-trim grid-column-gap justify-content text-decoration footnote-policy caret-animation border-collapse border-boundary region-fragment background-clip background-size float-reference motion-rotation object-position transform-style overflow-style border-spacing baseline-shift initial-letter bookmark-label grid-row-start animation-name bookmark-level flex-direction letter-spacing bookmark-state mask-composite grid-auto-rows mix-blend-mode outline-offset padding-bottom polar-distance vertical-align voice-duration grid-auto-flow rotation-point text-transform font-synthesis lighting-color speak-numeral counter-reset outline-style border-bottom outline-color marquee-speed ruby-position mask-position overflow-wrap margin-bottom text-overflow motion-offset align-content grid-template voice-balance padding-right border-radius justify-items shape-outside outline-width flood-opacity text-emphasis marquee-style offset-before text-spacing offset-after speak-header float-offset break-before text-justify padding-left shape-margin offset-start justify-self shape-inside word-spacing break-inside caption-side border-right wrap-through border-width unicode-bidi grid-row-gap grid-row-end voice-family column-count table-layout pause-before margin-right box-suppress font-kerning font-stretch marquee-loop border-style font-variant voice-volume writing-mode voice-stress border-image border-color column-width voice-range counter-set rest-before mask-border border-left polar-angle mask-origin text-shadow mask-repeat play-during pitch-range perspective margin-left pause-after page-policy white-space voice-pitch will-change empty-cells motion-path align-items caret-shape padding-top column-fill caret-color flex-shrink line-height text-indent wrap-before float-defer wrap-inside speech-rate column-rule user-select font-family break-after grid-column column-span font-weight marker-side flood-color rest-after box-sizing overflow-x overflow-y wrap-after align-self offset-end object-fit visibility appearance column-gap border-top list-style min-height flex-basis word-break box-shadow max-height background line-break text-align margin-top ruby-merge ruby-align font-style string-set cue-before mask-image transition voice-rate mask-clip cue-after font-size text-wrap clip-path grid-area clip-rule mask-mode direction mask-size elevation flow-from mask-type line-grid transform max-width word-wrap flow-into min-width flex-flow flex-grow nav-right flex-wrap animation wrap-flow isolation max-lines line-snap tab-size speak-as rotation grid-gap richness box-snap position overflow nav-left grid-row nav-down opacity outline padding hyphens z-index azimuth move-to running display columns content orphans resize quotes volume motion border margin chains filter nav-up stress height cursor bottom widows right speak color pitch caret clear width pause float order left clip grid crop font flex mask size page flow rest all top cue" suffix="\b">
        <token type="Keyword"/>
      </rule>
      <rule pattern="\!important">
        <token type="CommentPreproc"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
      <rule>
        <include state="numeric-values"/>
      </rule>
      <rule pattern="[~^*!%&amp;&lt;&gt;|+=@:./?-]+">
        <token type="Operator"/>
      </rule>
      <rule pattern="[\[\](),]+">
        <token type="Punctuation"/>
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble"/>
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle"/>
      </rule>
      <rule pattern="[a-zA-Z_][\w-]*">
        <token type="Name"/>
      </rule>
      <rule pattern=";">
        <token type="Punctuation"/>
        <pop depth="1"/>
      </rule>
      <rule pattern="\}">
        <token type="Punctuation"/>
        <pop depth="2"/>
      </rule>
    </state>
    <state name="function-start">
      <rule>
        <include state="common-values"/>
      </rule>
      <rule pattern="/\*(?:.|\n)*?\*/">
        <token type="Comment"/>
      </rule>
      <rule>
        <include state="numeric-values"/>
      </rule>
      <rule pattern="[*+/-]">
        <token type="Operator"/>
      </rule>
      <rule pattern="[,]">
        <token type="Punctuation"/>
      </rule>
      <rule pattern="&#34;(\\\\|\\&#34;|[^&#34;])*&#34;">
        <token type="LiteralStringDouble"/>
      </rule>
      <rule pattern="&#39;(\\\\|\\&#39;|[^&#39;])*&#39;">
        <token type="LiteralStringSingle"/>
      </rule>
      <rule pattern="[a-zA-Z_-]\w*">
        <token type="Name"/>
      </rule>
      <rule pattern="\(">
        <token type="Punctuation"/>
        <push state="atparenthesis"/>
      </rule>
      <rule pattern="\)">
        <token type="Punctuation"/>
        <pop depth="1"/>
      </rule>
    </state>
    <state name="urls">
      <rule pattern="(url)(\()(&#34;.*?&#34;)(\))">
        <bygroups>
          <token type="NameBuiltin"/>
          <token type="Punctuation"/>
          <token type="LiteralStringDouble"/>
          <token type="Punctuation"/>
        </bygroups>
      </rule>
      <rule pattern="(url)(\()(&#39;.*?&#39;)(\))">
        <bygroups>
          <token type="NameBuiltin"/>
          <token type="Punctuation"/>
          <token type="LiteralStringSingle"/>
          <token type="Punctuation"/>
        </bygroups>
      </rule>
      <rule pattern="(url)(\()(.*?)(\))">
        <bygroups>
          <token type="NameBuiltin"/>
          <token type="Punctuation"/>
          <token type="LiteralStringOther"/>
          <token type="Punctuation"/>
        </bygroups>
      </rule>
    </state>
  </rules>
</lexer>
