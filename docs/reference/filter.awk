# Prepares a header for Doxygen: its public names join the topic of its folder, and nnc::detail goes.
FNR == 1 {
    topic = FILENAME
    sub(/.*include\/nnc\//, "", topic)
    sub(/\/?[^\/]*$/, "", topic)
    gsub(/\//, "_", topic)
}

/^namespace (nnc::)?detail \{/ { hidden = 1 }
hidden {
    if (/^\}  \/\/ namespace (nnc::)?detail$/) hidden = 0
    print ""
    next
}
/^namespace nnc \{/ { $0 = $0 " /** \\addtogroup topic_" topic " */ /** @{ */" }
/^\}  \/\/ namespace nnc$/ { $0 = "/** @} */ }" }

# This only puts off compiling, and is no part of the interface.
{ sub(/template <class = void>/, "") }

# An indented block in a comment is C++, and gets its colours and links.
/^ *\/\/\/     / {
    sub(/\/\/\/     /, code ? "/// " : "/// \\code\n/// ")
    code = 1
    print
    next
}
code {
    print "/// \\endcode"
    code = 0
}

# Comments are plain prose, in which these mean nothing special.
/\/\/\// {
    gsub(/et al\. /, "et al.\\ ")
    gsub(/<nnc\/[a-z_\/.]*>/, "`&`")
    gsub(/``/, "`")
}
{ print }
