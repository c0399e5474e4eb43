#compdef fragfx
# fragfx itself knows what may come next.
local line word result=1
local -a whole unfinished
for line in ${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    word=${${line%%$'\t'*}//:/\\:}
    case $line in
    :files)
        compset -P 1 '--[^=]#='
        _files && result=0
        ;;
    *=$'\t'*) unfinished+=("$word:${line#*$'\t'}") ;;
    *$'\t') whole+=("$word") ;;
    *) whole+=("$word:${line#*$'\t'}") ;;
    esac
done
# _files may have set a part of the word aside, but these are whole words.
PREFIX=$IPREFIX$PREFIX IPREFIX=
_describe argument whole -- unfinished -S '' && result=0
return result
