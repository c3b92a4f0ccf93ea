package pin

// Marked reads the Markdown that a cell shows when it runs in a page.
var Marked = Library{Name: "marked", Version: "18.4.2", Files: []File{
	{"lib/marked.esm.js", "04084ba8bdd3c68a4aa98b15159f931efa5177cfc2347e9924eda880c174fe8f"},
	{"LICENSE", "8e3a3f82f59a60958f56ca08f445647c32a4733dc7ca6c2c46f6eb898471ab9c"},
}}

// CodeMirror is the editor in a live page, with all that it imports. The first
// file of each library is an ES module.
var CodeMirror = []Library{
	{Name: "@codemirror/autocomplete", Version: "6.20.4", Files: []File{
		{"dist/index.js", "0bc143dbdc725b9cd2a550a552b4f3a8cfd057948b274eee9f0689b3eb9ad798"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@codemirror/commands", Version: "6.11.2", Files: []File{
		{"dist/index.js", "5e3befa29104aed0434a918528d1b8b1a62dc352343c0abfcddd0fa47ef9cc6c"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@codemirror/lang-go", Version: "6.0.1", Files: []File{
		{"dist/index.js", "be7f93583f524bfb633b2d650c03e865f372051ae3d30b88e7fdcfdda70b029f"},
		{"LICENSE", "8ac9cfc9c82c397298c2139028d2474d8e0470f2092a97edddccf353bc5d4d36"},
	}},
	{Name: "@codemirror/language", Version: "6.13.1", Files: []File{
		{"dist/index.js", "3ee82597686d97904b1c0df409661c2e6386e206b9122ac309622e225a0075ff"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@codemirror/state", Version: "6.7.6", Files: []File{
		{"dist/index.js", "cf4ffe7d177bf2c7c5da66c49be0811cc79a29e12cb658238876bbdcef12939c"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@codemirror/streamparser", Version: "6.0.0", Files: []File{
		{"dist/index.js", "03b1109bc091c1f70e34abbd6161cd1675280a10ac5d26fffdede446076e4bb6"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@codemirror/view", Version: "6.44.3", Files: []File{
		{"dist/index.js", "04199b4d626fd4efd295fa427bd3e62fb84961a4fbf8df94508588908606da73"},
		{"LICENSE", "05c6130cda97e7600ca91427a41e8a065efcf82365fc0293e7de80faec494c07"},
	}},
	{Name: "@lezer/common", Version: "1.5.7", Files: []File{
		{"dist/index.js", "4abb5d4d85574df1b4f8c2e509c5d67fee4aa7b0ff4666b641481e7a5fe0f40f"},
		{"LICENSE", "568902fb66eaf1f11750e966b33fd7b5d7c618e65af09f35ef843635bcf5f1ba"},
	}},
	{Name: "@lezer/go", Version: "1.0.2", Files: []File{
		{"dist/index.js", "35a683231779cf6c4ae929448e036068cda6b8a920a88c8bc135c063835ddafe"},
		{"LICENSE", "54bd812a6d334e0c438b78a43cea74b67e882739fd3450115ddc7c52be5706c1"},
	}},
	{Name: "@lezer/highlight", Version: "1.2.5", Files: []File{
		{"dist/index.js", "8984bb2887a6354d3e5ac79bdd7e522948f1cee1dda16aac77d9473f10696d7c"},
		{"LICENSE", "568902fb66eaf1f11750e966b33fd7b5d7c618e65af09f35ef843635bcf5f1ba"},
	}},
	{Name: "@lezer/lr", Version: "1.4.14", Files: []File{
		{"dist/index.js", "ba6584ce48e83251fb7f60ace2fae3891985f4d3f028518755d0faebe0280950"},
		{"LICENSE", "568902fb66eaf1f11750e966b33fd7b5d7c618e65af09f35ef843635bcf5f1ba"},
	}},
	{Name: "@marijn/find-cluster-break", Version: "1.0.4", Files: []File{
		{"src/index.js", "4e9e441fac9db54e09e4e3b1cb0b0393da207ebe943f2ff9efc577821fc03751"},
		{"LICENSE", "9360b00fdd091f05c783b568bdd46c679c41b72415599252de98949462ea1acb"},
	}},
	{Name: "crelt", Version: "1.0.7", Files: []File{
		{"index.js", "924800defa2bf95a0bfd16dde589ecebbcd9e36b03635274da84968c77a3721e"},
		{"LICENSE", "23852ebf6aef7fadffc92514b3c5df163a8651f2c3ed0dbb494cb49d93bd5de5"},
	}},
	{Name: "style-mod", Version: "4.1.5", Files: []File{
		{"src/style-mod.js", "9ef4f1f242d438a2bb9ba8b7d580cc4aa7ea00734223468fcedecacbd961aa3b"},
		{"LICENSE", "cb4474e26547397169061d3586c00022cda5330a1b64fa13e872319f3b63aff1"},
	}},
	{Name: "w3c-keyname", Version: "2.2.8", Files: []File{
		{"index.js", "b649dec4f01c7c5eb05be4641b5b698c6938231ee50b38e17a2f0f822ca3df2e"},
		{"LICENSE", "869c30f368eb08735e779027b9f4bc9fea2f39624351856aebe42741f0bc0884"},
	}},
}
