#!/bin/sh
# A bank account with one planted fault, and its test program: graphwalker run model.json -- sh steps.sh

deposit() { balance=$((balance + $1)); }
withdraw() { [ "$1" -lt "$balance" ] && balance=$((balance - $1)); } # The fault: it should be -le.

while read -r request <&3; do
  amount=${request#*'"amount":'}
  amount=${amount%%[!0-9]*}
  reply='{}'
  case $request in
  *'"do":"reset"'*) balance=0 ;;
  *'"name":"e_Deposit"'*) deposit "$amount" ;;
  *'"name":"e_Withdraw"'*) withdraw "$amount" ;;
  *'"name":"v_Balance"'*) reply="{\"observed\":$balance}" ;;
  esac
  echo "$reply" >&4
done
