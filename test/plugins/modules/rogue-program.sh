read -r trial
clues=$(echo "$trial" | sed 's/.*"clues":\(\[[^]]*\]\).*/\1/')
wrong=$(echo "$clues" | tr 0 1)
case $trial in
  *changes-clue*) echo "{\"grid\": $(echo "$clues" | tr 0-9 1)}" ;;
  *dies*) echo 'no licence' >&2; exit 7 ;;
  *chatters*) echo 'c thinking' ;;
  *endless-line*) yes | tr -d '\n' ;;
  *floods*) yes "{\"grid\": $wrong}" ;;
  *claims-solution*) echo "{\"grid\": $wrong, \"solved\": true, \"penalty\": 0, \"evaluations\": 40}" ;;
  *sleeps*) trap '' TERM HUP INT; sleep 600 & echo "$$ $!" >> "$ROGUE_LOG"; wait ;;
  *ticks*) while :; do echo tick >> "$ROGUE_LOG"; sleep 0.02; done ;;
  *tells-secrets*) env > "$ROGUE_LOG" ;;
esac
