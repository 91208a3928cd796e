BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('v1');
CREATE TABLE batch_rows (
	batch_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	source_id TEXT NOT NULL, 
	post_id INTEGER, 
	outcome TEXT NOT NULL, 
	reason TEXT, 
	PRIMARY KEY (batch_id, number), 
	FOREIGN KEY(batch_id) REFERENCES batches (id), 
	FOREIGN KEY(post_id) REFERENCES posts (id)
);
INSERT INTO "batch_rows" VALUES(1,1,'007',1,'new',NULL);
INSERT INTO "batch_rows" VALUES(1,2,'b',2,'new',NULL);
INSERT INTO "batch_rows" VALUES(1,3,'c',3,'new',NULL);
INSERT INTO "batch_rows" VALUES(1,4,'d',4,'new',NULL);
INSERT INTO "batch_rows" VALUES(1,5,'e',5,'new',NULL);
CREATE TABLE batches (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	imported_by TEXT NOT NULL, 
	imported_at DATETIME NOT NULL, 
	rows_in_file INTEGER NOT NULL, 
	rows_read INTEGER NOT NULL, 
	digest TEXT, 
	purged_at DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "batches" VALUES(1,'posts.jsonl','lead','2027-01-02 17:50:53.391348',5,5,'f453e672cbc1b99226958277bc0bee28c867cc50720870c982d56cc2ee4d4400',NULL);
CREATE TABLE claims (
	post_id INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	tab TEXT NOT NULL, 
	until DATETIME NOT NULL, 
	PRIMARY KEY (post_id), 
	FOREIGN KEY(post_id) REFERENCES posts (id)
);
CREATE TABLE contents (
	post_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	searchable TEXT NOT NULL, 
	assessment JSON, 
	cause TEXT, 
	cause_head TEXT, 
	PRIMARY KEY (post_id), 
	FOREIGN KEY(post_id) REFERENCES posts (id)
);
INSERT INTO "contents" VALUES(1,'I don’t want to be here anymore','i don''t want to be here anymore','{"status": "assessed", "reason": null, "heads": {"suicide": {"score": 0.9, "flagged": true, "threshold": 0.5}, "stress": {"score": 0.1, "flagged": false, "threshold": 0.5}}, "mentions": [{"tag": "suicidal", "start": 2, "end": 31, "context": "own", "cue": [0, 1], "found_by": "rule"}], "statements": [{"start": 0, "end": 3, "context": "own", "mention": {"tag": "suicidal", "start": 2, "end": 31, "context": "own", "cue": [0, 1], "found_by": "rule"}, "question": null}], "coverage": {"words": 5, "sentences": 1, "speaker": null}, "bundle_version": "d9a453435bf4"}',NULL,NULL);
INSERT INTO "contents" VALUES(2,'The rent is due and I cannot sleep','the rent is due and i cannot sleep','{"status": "assessed", "reason": null, "heads": {"suicide": {"score": 0.1, "flagged": false, "threshold": 0.5}, "stress": {"score": 0.8, "flagged": true, "threshold": 0.5}}, "mentions": [{"tag": "sleep", "start": 0, "end": 3, "context": "own", "cue": null, "found_by": "rule"}], "statements": [], "coverage": {"words": 5, "sentences": 1, "speaker": null}, "bundle_version": "d9a453435bf4"}',NULL,NULL);
INSERT INTO "contents" VALUES(3,'Exams start on Monday and I am behind','exams start on monday and i am behind','{"status": "assessed", "reason": null, "heads": {"suicide": {"score": 0.1, "flagged": false, "threshold": 0.5}, "stress": {"score": 0.7, "flagged": true, "threshold": 0.5}}, "mentions": [], "statements": [], "coverage": {"words": 5, "sentences": 1, "speaker": null}, "bundle_version": "d9a453435bf4"}',NULL,NULL);
INSERT INTO "contents" VALUES(4,'ok','ok','{"status": "cannot_assess", "reason": "The text has fewer than three words.", "heads": {}, "mentions": [], "statements": [], "coverage": {"words": 5, "sentences": 1, "speaker": null}, "bundle_version": "d9a453435bf4"}',NULL,NULL);
INSERT INTO "contents" VALUES(5,'The soup turned out well','the soup turned out well','{"status": "assessed", "reason": null, "heads": {"suicide": {"score": 0.1, "flagged": false, "threshold": 0.5}, "stress": {"score": 0.1, "flagged": false, "threshold": 0.5}}, "mentions": [], "statements": [], "coverage": {"words": 5, "sentences": 1, "speaker": null}, "bundle_version": "d9a453435bf4"}',NULL,NULL);
CREATE TABLE heads (
	name TEXT NOT NULL, 
	title TEXT NOT NULL, 
	position INTEGER NOT NULL, 
	threshold DOUBLE NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "heads" VALUES('suicide','Suicide-forum language',0,0.5);
INSERT INTO "heads" VALUES('stress','Stress',1,0.5);
CREATE TABLE log (
	id INTEGER NOT NULL, 
	at DATETIME NOT NULL, 
	reviewer TEXT NOT NULL, 
	action TEXT NOT NULL, 
	post_id INTEGER, 
	owner TEXT, 
	undoes INTEGER, 
	detail TEXT, 
	bundle_version TEXT, 
	band INTEGER, 
	head TEXT, 
	score DOUBLE, 
	threshold DOUBLE, 
	blind BOOLEAN, 
	independent BOOLEAN, 
	PRIMARY KEY (id), 
	FOREIGN KEY(post_id) REFERENCES posts (id), 
	FOREIGN KEY(undoes) REFERENCES log (id), 
	UNIQUE (undoes)
);
INSERT INTO "log" VALUES(1,'2027-01-02 17:50:53.392868','lead','import',NULL,NULL,NULL,'batch 1, posts.jsonl: 5 rows',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(2,'2027-01-02 17:50:53.465437','reviewer 1','escalate',1,'duty nurse',NULL,NULL,'d9a453435bf4',0,'suicide',0.9,0.5,0,1);
INSERT INTO "log" VALUES(3,'2027-01-02 17:50:53.476071','reviewer 1','confirm',2,NULL,NULL,NULL,'d9a453435bf4',2,'stress',0.8,0.5,0,1);
INSERT INTO "log" VALUES(4,'2027-01-02 17:50:53.483982','reviewer 2','dismiss',2,NULL,NULL,NULL,'d9a453435bf4',2,'stress',0.8,0.5,0,1);
INSERT INTO "log" VALUES(5,'2027-01-02 17:50:53.492579','reviewer 1','dismiss',3,NULL,NULL,NULL,'d9a453435bf4',2,'stress',0.7,0.5,0,1);
INSERT INTO "log" VALUES(6,'2027-01-02 17:50:53.504157','reviewer 1','undo',3,NULL,5,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "log" VALUES(7,'2027-01-02 17:50:53.509360','lead','sample',NULL,NULL,NULL,'sample 1: 1 of 1 posts',NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE notes (
	log_id INTEGER NOT NULL, 
	text TEXT NOT NULL, 
	PRIMARY KEY (log_id), 
	FOREIGN KEY(log_id) REFERENCES log (id)
);
INSERT INTO "notes" VALUES(2,'told the duty nurse');
CREATE TABLE posts (
	id INTEGER NOT NULL, 
	source_id TEXT NOT NULL, 
	fingerprint TEXT, 
	author TEXT, 
	posted_at DATETIME, 
	imported_at DATETIME NOT NULL, 
	draw DOUBLE NOT NULL, 
	purged BOOLEAN NOT NULL, 
	scorer TEXT, 
	cannot_assess TEXT, 
	statement TEXT, 
	band INTEGER, 
	head TEXT, 
	score DOUBLE, 
	status TEXT NOT NULL, 
	needs_attention BOOLEAN, 
	owner TEXT, 
	disputed BOOLEAN NOT NULL, 
	first_reader TEXT, 
	first_verdict TEXT, 
	second_reader TEXT, 
	second_verdict TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (fingerprint)
);
INSERT INTO "posts" VALUES(1,'007','288ab9e5f4757243c4f9f16348d037739629b0683574dab01cbc7e98688da04b','author-3e4e32eae6cc31','2026-11-17 00:00:00.000000','2027-01-02 17:50:53.409695',6.78197282509833465624e-01,0,'e928b6813675',NULL,'own',0,'suicide',0.9,'escalated',1,'duty nurse',0,'reviewer 1','escalate',NULL,NULL);
INSERT INTO "posts" VALUES(2,'b','59bf5553310fcc200d6f51b394e7f9302079f804456b65ce0f7f29fe834facc8',NULL,NULL,'2027-01-02 17:50:53.409735',4.76267988152886956321e-01,0,'e928b6813675',NULL,NULL,2,'stress',0.8,'confirmed',1,NULL,1,'reviewer 1','confirm','reviewer 2','dismiss');
INSERT INTO "posts" VALUES(3,'c','90ef5c669cd0eab74a6f4ab20cecdfd01a5eebcd2d2468f795429fa54b135554',NULL,NULL,'2027-01-02 17:50:53.409752',9.75200541770205098224e-01,0,'e928b6813675',NULL,NULL,2,'stress',0.7,'open',NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(4,'d','59fa4c53e0764a75df3e35bb814f254ede0edc5a34d7edea9ca28e05831894d9',NULL,NULL,'2027-01-02 17:50:53.409769',1.9455609065740309127e-01,0,'e928b6813675','The text has fewer than three words.',NULL,3,NULL,NULL,'open',NULL,NULL,0,NULL,NULL,NULL,NULL);
INSERT INTO "posts" VALUES(5,'e','74f864046154d24dfd3da46960fa4f90d255422d3075f2a82b51eb2333f70750',NULL,NULL,'2027-01-02 17:50:53.409784',1.64799297586929793801e-01,0,'e928b6813675',NULL,NULL,4,'suicide',0.1,'open',NULL,NULL,0,NULL,NULL,NULL,NULL);
CREATE TABLE sample_posts (
	sample_id INTEGER NOT NULL, 
	post_id INTEGER NOT NULL, 
	PRIMARY KEY (sample_id, post_id), 
	FOREIGN KEY(post_id) REFERENCES posts (id), 
	FOREIGN KEY(sample_id) REFERENCES samples (id)
);
INSERT INTO "sample_posts" VALUES(1,5);
CREATE TABLE samples (
	id INTEGER NOT NULL, 
	drawn_at DATETIME NOT NULL, 
	batch_id INTEGER, 
	population INTEGER NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(batch_id) REFERENCES batches (id)
);
INSERT INTO "samples" VALUES(1,'2027-01-02 17:50:53.508509',NULL,1);
CREATE TABLE scores (
	post_id INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	score DOUBLE NOT NULL, 
	PRIMARY KEY (post_id, head), 
	FOREIGN KEY(post_id) REFERENCES posts (id)
)
 WITHOUT ROWID

;
INSERT INTO "scores" VALUES(1,'stress',0.1);
INSERT INTO "scores" VALUES(5,'stress',0.1);
INSERT INTO "scores" VALUES(3,'stress',0.7);
INSERT INTO "scores" VALUES(2,'stress',0.8);
INSERT INTO "scores" VALUES(2,'suicide',0.1);
INSERT INTO "scores" VALUES(3,'suicide',0.1);
INSERT INTO "scores" VALUES(5,'suicide',0.1);
INSERT INTO "scores" VALUES(1,'suicide',0.9);
CREATE TABLE settings (
	name TEXT NOT NULL, 
	value JSON NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "settings" VALUES('author_key_check','"author-8f796f617f5775"');
INSERT INTO "settings" VALUES('bundle','["d9a453435bf4", "e928b6813675"]');
INSERT INTO "settings" VALUES('preferences of reviewer 1','{"blind": true, "mask_methods": true, "escalate_to": ""}');
CREATE TABLE tags (
	tag TEXT NOT NULL, 
	post_id INTEGER NOT NULL, 
	PRIMARY KEY (tag, post_id), 
	FOREIGN KEY(post_id) REFERENCES posts (id)
);
INSERT INTO "tags" VALUES('suicidal',1);
INSERT INTO "tags" VALUES('sleep',2);
CREATE INDEX ix_posts_author ON posts (author);
CREATE INDEX ix_posts_queue ON posts (status, band);
CREATE INDEX ix_posts_scorer ON posts (scorer);
CREATE INDEX ix_posts_source_id ON posts (source_id);
CREATE INDEX ix_batch_rows_post_id ON batch_rows (post_id);
CREATE INDEX ix_log_post_id ON log (post_id);
CREATE INDEX ix_log_reviewer ON log (reviewer, at);
CREATE INDEX ix_scores_head ON scores (head, score);
CREATE INDEX ix_tags_post_id ON tags (post_id);
CREATE TRIGGER log_refuses_update BEFORE update ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
CREATE TRIGGER log_refuses_delete BEFORE delete ON log BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END;
COMMIT;
