"""Invented posts. The first two are the examples of CNSGL, section 3.4."""

EXAMPLES = {
    "Sleepless and anxious": (
        "I have not slept properly for days, and the constant anxiety is making everything feel "
        "overwhelming. Lately I keep thinking that things would be easier if I just disappeared."
    ),
    "Exam stress": (
        "Feeling a bit stressed about exams next week, but talking to friends has helped and "
        "I’m trying to stay positive."
    ),
    "Worried about a brother": (
        "My brother told me last night that he has been thinking about suicide. I’m scared for "
        "him and I barely slept. How do I help without pushing him away?"
    ),
    "An interview": (
        "Interviewer: How have you been sleeping?\n"
        "Participant: Badly. I wake at four and lie there worrying about money.\n"
        "Interviewer: Any thoughts of ending your life?\n"
        "Participant: No, never.\n"
        "Interviewer: Who can you talk to?\n"
        "Participant: Nobody, really. I have felt lonely since the move."
    ),
    "A long post": (
        "It has been a month since I last wrote, so here is the news. The kitchen is finally "
        "painted, a sort of pale green that looked better on the tin. My sister came up on the "
        "train with the twins and we took them to see the boats. They ate chips on the harbour "
        "wall and argued about which gull was in charge. Work is much the same. We have moved to "
        "the third floor, where the lift is slower but the window opens.\n\n"
        "I should be honest about the rest. Since the winter I have felt flat and empty, and "
        "nothing I used to love gives me any pleasure. I lie awake until three most nights. I "
        "have stopped answering my friends because I can think of nothing to tell them, and then "
        "I hate how lonely the evenings are.\n\n"
        "Anyway, the car passed its test, which surprised everyone including the garage. I have "
        "put tomatoes on the balcony again and this time I labelled the pots. Next weekend there "
        "is a book sale at the library, and I have promised to carry boxes. If anyone knows how "
        "to get paint out of a wool jumper, do tell me."
    ),
    "An everyday post": (
        "Repotted the tomatoes this morning and moved them to the sunny end of the balcony. "
        "Does anyone know whether basil will grow in the same pot?"
    ),
}
