# fragfx itself knows what may come next.
function __fragfx_complete
    set -l before (commandline --current-process --cut-at-cursor --tokenize)
    set -l word (commandline --current-token --cut-at-cursor)
    set -l program (string replace --regex '^~' $HOME -- $before[1])
    for line in ($program --complete $before[2..] "$word" 2>/dev/null)
        if test "$line" = :files
            # Fish offers files for a command that it does not know.
            complete --do-complete "__fragfx_files $word"
        else
            printf '%s\n' $line
        end
    end
end

complete --command fragfx --no-files --arguments '(__fragfx_complete)'
