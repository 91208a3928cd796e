"""What tables and charts call the methods and the paper's seven metrics."""

METHOD_TITLES = {
    "mh-freeze": "MH-Freeze",
    "finetune": "Fine-tuning",
    "ewc": "EWC",
    "si": "SI",
    "lwf": "LwF",
    "er": "Replay",
    "agem": "A-GEM",
}
METRIC_TITLES = {
    "accuracy": "Accuracy",
    "f1": "F1",
    "auroc": "AUROC",
    "auprc": "AUPRC",
    "brier": "Brier",
    "ece": "ECE",
    "mcc": "MCC",
}
